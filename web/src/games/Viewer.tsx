import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { makeViewer } from "../editor/editors.ts";

/** PDDL to read, in a pane of its own. */
export function Viewer({
  title,
  text,
  hint,
  children,
}: {
  title: string;
  text: string;
  hint: string;
  children?: ComponentChildren;
}) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = text && holder.current ? makeViewer(title, text, holder.current) : undefined;
    return () => view?.destroy();
  }, [title, text]);
  return (
    <section class="pane" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span class="gap" />
        {children}
      </header>
      <div class="holder" ref={holder} hidden={!text} />
      {!text && (
        <div class="empty">
          <p>{hint}</p>
        </div>
      )}
    </section>
  );
}
