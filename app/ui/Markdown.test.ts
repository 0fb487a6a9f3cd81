import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { RenderedMarkdown } from "./RenderedMarkdown.tsx";

const link = (href: string, text: string) =>
  `<a href="${href}" target="_blank" rel="noreferrer noopener" class="link">${text}</a>`;

test.each([
  ["<p>Set <code>a_b</code> to <em>on</em>.</p>", "<p>Set <code>a_b</code> to <em>on</em>.</p>"],
  ['<a href="https://example.com/a">docs</a>', `<p>${link("https://example.com/a", "docs")}</p>`],
  ["Write `<p>` here", "<p>Write <code>&lt;p&gt;</code> here</p>"],
  ["A List<Pet>", "<p>A List&lt;Pet&gt;</p>"],
  ["x <img src=x onerror=alert(1)>", "<p>x &lt;img src=x onerror=alert(1)&gt;</p>"],
  ["![logo](https://example.com/a.png)", `<p>${link("https://example.com/a.png", "logo")}</p>`],
  ['[a](javascript:alert(1)) <a href="javascript:alert(1)">b</a> [c](/api/store)', "<p>a b c</p>"],
])("%s", (text, html) => {
  expect(renderToStaticMarkup(createElement(RenderedMarkdown, { text }))).toBe(html);
});
