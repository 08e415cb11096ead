import { Dialog } from "../ui/Dialog.tsx";
import { counted } from "../ui/text.ts";
import { openModel, replaceWork } from "../work/actions.ts";
import { GALLERY } from "../work/gallery.ts";
import { shelf } from "../work/store.ts";

const nameOf = (text: string) => /\(\s*define\s*\(\s*\w+\s+([^\s()]+)/i.exec(text)?.[1] ?? "unnamed";

export function Gallery({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Examples" isWide onClose={onClose}>
      <div class="cards">
        {GALLERY.map((example) => (
          <button
            key={example.title}
            onClick={() => {
              onClose();
              openModel(example);
            }}
          >
            <b>{example.title}</b>
            <span>{example.about}</span>
            <span class="tags">
              {example.shows.map((tag) => (
                <span key={tag} class="badge">
                  {tag}
                </span>
              ))}
            </span>
          </button>
        ))}
      </div>
      {shelf.value.length > 0 && <h3>Your earlier work</h3>}
      <div class="cards">
        {shelf.value.map((old, i) => (
          <button
            key={i}
            onClick={() => {
              onClose();
              replaceWork({ ...old, tab: "planner" });
            }}
          >
            <b>{nameOf(old.domain)}</b>
            <span>
              {nameOf(old.problem)}, {counted((old.domain + old.problem).split("\n").length, "line")}
            </span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
