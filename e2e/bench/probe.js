// Runs in every measured page, before the page's own script. All times are from the start of the navigation.
(() => {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const find = ({ selector, text = "" }) =>
    [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text) && each.checkVisibility());

  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask", buffered: true });

  let pressedAt = 0;
  addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp), true);

  /** When the frame that first holds `sight` has been drawn. */
  async function seen(sight) {
    do await nextFrame();
    while (!find(sight));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  }

  globalThis.probe = {
    seen,
    isShown: (sight) => Boolean(find(sight)),
    watch(sight) {
      this.watched = seen(sight);
    },
    whenWatched() {
      return this.watched;
    },
    pressedAt: () => pressedAt,
    /** Waits until a click there would reach it: menus slide open, and other things may cover it. */
    async middleOf(sight) {
      for (let before; ; await nextFrame()) {
        const target = find(sight);
        if (!target) continue;
        target.scrollIntoView({ block: "nearest", behavior: "instant" });
        const box = target.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        if (before === `${x} ${y}` && target.contains(document.elementFromPoint(x, y))) return { x, y };
        before = `${x} ${y}`;
      }
    },
    longestTask: () => Math.max(0, ...tasks.map((task) => task.duration)),
    /** Bytes of the page's own script that had arrived by its first contentful paint. */
    async scriptAtFirstPaint() {
      while (performance.getEntriesByName("first-contentful-paint").length === 0) await nextFrame();
      const [paint] = performance.getEntriesByName("first-contentful-paint");
      const scripts = performance
        .getEntriesByType("resource")
        .filter((entry) => entry.name.endsWith(".js") && entry.responseEnd <= paint.startTime);
      return scripts.reduce((sum, entry) => sum + entry.decodedBodySize, 0);
    },
  };
})();
