import { signal } from "@preact/signals";

/** The planner's dialog that is open. A message or a file can lead to one, as the toolbar does. */
export const shownDialog = signal<"gallery" | "options" | "data">();
