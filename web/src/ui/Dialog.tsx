import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon.tsx";

/** It is open for as long as it is rendered. */
export function Dialog(props: { title: string; isWide?: boolean; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    // Only closing gives the focus back to the button that opened it.
    return () => shown?.close();
  }, []);
  const close = () => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      class={props.isWide ? "wide" : ""}
      aria-label={props.title}
      onClose={({ currentTarget }) => currentTarget.isConnected && props.onClose()}
      onPointerDown={({ target }) => target === dialog.current && close()}
    >
      <header>
        <h2>{props.title}</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </header>
      <div class="body">{props.children}</div>
    </dialog>
  );
}
