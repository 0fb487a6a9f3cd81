import { ArrowLeft, ArrowRight, PanelLeft, Search } from "lucide-react";
import icon from "../../icon.svg";
import { showDialog, toggleList, useLayout } from "../../state/view/layout.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Kbd } from "../../ui/Kbd.tsx";
import { AppMenu } from "./AppMenu.tsx";
import { SourceTabs } from "./SourceTabs.tsx";

export function Header({ hasSources }: { hasSources: boolean }) {
  const listHidden = useLayout((layout) => layout.listHidden);
  return (
    <header className="flex h-10 shrink-0 items-center gap-1.5 border-b bg-canvas pr-2 pl-3">
      <h1 className="flex shrink-0 items-center gap-2 pr-1 font-semibold">
        <img src={icon} alt="" className="size-5" />
        <span className={hasSources ? "max-lg:sr-only" : undefined}>Outshape</span>
      </h1>
      {hasSources && (
        <>
          <div className="flex">
            <IconButton icon={PanelLeft} label={listHidden ? "Show the list" : "Hide the list"} onClick={toggleList} />
            <IconButton icon={ArrowLeft} label="Back" onClick={() => history.back()} />
            <IconButton icon={ArrowRight} label="Forward" onClick={() => history.forward()} />
          </div>
          <SourceTabs />
          <button
            type="button"
            aria-label="Search"
            aria-keyshortcuts="Control+K Meta+K"
            onClick={() => showDialog("search")}
            className="flex h-7 shrink-0 cursor-pointer items-center gap-2 rounded-md border bg-surface px-2 text-faint hover:text-ink md:w-52"
          >
            <Search aria-hidden />
            <span className="flex flex-1 items-center justify-between max-md:hidden">
              Search
              <Kbd keys="Mod+K" />
            </span>
          </button>
        </>
      )}
      <div className="ml-auto flex">
        <AppMenu hasSources={hasSources} />
      </div>
    </header>
  );
}
