import { signal } from "@preact/signals";
import { IconButton } from "./Icon.tsx";

interface Settings {
  /** It stays until it is dismissed. */
  isError?: boolean;
  undo?: () => void;
}

const LINGER_MS = 7000;
const notice = signal<Settings & { text: string }>();

export function notify(text: string, settings: Settings = {}) {
  const shown = (notice.value = { text, ...settings });
  if (settings.isError) return;
  setTimeout(() => {
    if (notice.peek() === shown) notice.value = undefined;
  }, LINGER_MS);
}

export function Notice() {
  const now = notice.value;
  const dismiss = () => (notice.value = undefined);
  return (
    <div class="notices" aria-live="polite">
      {now && (
        <div class={now.isError ? "notice error" : "notice"} role={now.isError ? "alert" : undefined}>
          <span>{now.text}</span>
          {now.undo && <button onClick={() => (dismiss(), now.undo?.())}>Undo</button>}
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
