import { nameOf } from "../editor/places.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { counted } from "../ui/text.ts";
import { openModel, replaceWork } from "../work/actions.ts";
import { GALLERY } from "../work/gallery.ts";
import { shelf, work } from "../work/store.ts";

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
              const { birds, iceblox } = work.peek();
              replaceWork({ ...old, tab: "planner", birds, iceblox });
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
