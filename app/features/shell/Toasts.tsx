import { X } from "lucide-react";
import { useEffect, useRef } from "react";
import { dismissNotice, useNotices } from "../../state/view/notices.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";

export function Toasts() {
  const notices = useNotices((state) => state.notices);
  const layer = useRef<HTMLElement>(null);

  // Showing the popover anew lifts it above a dialog that opened since.
  useEffect(() => {
    layer.current?.togglePopover(false);
    layer.current?.togglePopover(notices.length > 0);
  }, [notices]);

  return (
    <section
      ref={layer}
      popover="manual"
      aria-label="Notifications"
      aria-live="polite"
      className="inset-auto right-3 bottom-11 w-96 max-w-[calc(100vw-1.5rem)] space-y-2 overflow-visible bg-transparent"
    >
      {notices.map((notice) => (
        <Notice
          key={notice.message}
          tone={notice.tone}
          className="border border-line-strong py-2 shadow-lg"
          action={
            <>
              {notice.action && (
                <Button
                  size="sm"
                  onClick={() => {
                    dismissNotice(notice);
                    notice.action?.run();
                  }}
                >
                  {notice.action.label}
                </Button>
              )}
              <IconButton icon={X} label="Dismiss" onClick={() => dismissNotice(notice)} />
            </>
          }
        >
          {notice.message}
        </Notice>
      ))}
    </section>
  );
}
