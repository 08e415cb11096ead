import { render } from "preact";
import { startServer } from "./editor/server.ts";
import { isSearching, startSearch, stopSearch, validate } from "./planner/session.ts";
import { App } from "./ui/App.tsx";
import { chooseFiles, openFiles, openLink } from "./work/actions.ts";
import { isFirstVisit, tab } from "./work/store.ts";

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.repeat) return;
  if (event.key === "o") chooseFiles();
  else if (event.key !== "Enter" || tab.value !== "planner") return;
  else if (event.shiftKey) validate();
  else if (isSearching.value) stopSearch();
  else void startSearch();
  event.preventDefault();
});

// Files are taken before an editor sees them, since it would paste them in at the pointer.
for (const type of ["dragover", "dragleave", "drop"] as const) {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") void openFiles([...event.dataTransfer.files]);
  };
  addEventListener(type, onDrag, { capture: true });
}
addEventListener("hashchange", () => void openLink());

document.getElementById("waiting")?.remove();
render(<App />, document.body.appendChild(Object.assign(document.createElement("div"), { id: "app" })));
const isLinked = await openLink();
if (isLinked || !isFirstVisit) {
  startServer();
} else {
  // The first plan has the machine to itself.
  const HEAD_START_MS = 1000;
  void startSearch();
  setTimeout(startServer, HEAD_START_MS);
}
