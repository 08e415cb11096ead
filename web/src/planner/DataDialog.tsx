import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog.tsx";
import { Icon, IconButton } from "../ui/Icon.tsx";
import { Select } from "../ui/Select.tsx";
import { chooseFiles } from "../work/actions.ts";
import { isTable, readDefaults } from "../work/data.ts";
import { saveFile } from "../work/files.ts";
import type { Data, DataFile } from "../work/schema.ts";
import { data, edit } from "../work/store.ts";

const FORMS = {
  sheet: "Objects, facts and values",
  symmetric: "The same, with pairs both ways",
  steps: "A table, by steps",
  linear: "A table, by lines",
};

const set = (part: Partial<Data>) => edit("data", { ...data.peek(), ...part });

function Sheet({ own }: { own: DataFile }) {
  const replace = (...others: DataFile[]) =>
    set({ files: data.peek().files.flatMap((each) => (each.file === own.file ? others : each)) });
  return (
    <section class="sheet" aria-label={own.file}>
      <div class="row">
        <h3>{own.file}</h3>
        <IconButton icon="save" label={`Save ${own.file}`} onClick={() => saveFile(own.file, own.text)} />
        <IconButton icon="close" label={`Remove ${own.file}`} onClick={() => replace()} />
      </div>
      <div class="row">
        <Select label="What it holds" value={own.form} choices={FORMS} onChange={(form) => replace({ ...own, form })} />
        <input
          aria-label="The function or predicate that it gives"
          title="The function or predicate that it gives"
          placeholder={isTable(own) ? "of which function?" : "as its headings say"}
          spellcheck={false}
          value={own.name}
          onInput={({ currentTarget }) => replace({ ...own, name: currentTarget.value.trim() })}
        />
      </div>
      <textarea
        aria-label="Its text"
        rows={5}
        wrap="off"
        spellcheck={false}
        value={own.text}
        onInput={({ currentTarget }) => replace({ ...own, text: currentTarget.value })}
      />
    </section>
  );
}

function setDefaults({ currentTarget }: { currentTarget: HTMLInputElement }) {
  const defaults = readDefaults(currentTarget.value);
  currentTarget.setCustomValidity(defaults ? "" : "Write each as FUNCTION=NUMBER, with commas between them.");
  if (defaults) set({ defaults });
}

export function DataDialog({ onClose }: { onClose: () => void }) {
  const { files, defaults } = data.value;
  const [written] = useState(() =>
    Object.entries(defaults)
      .map((pair) => pair.join("="))
      .join(", "),
  );
  return (
    <Dialog title="Data from CSV" isWide={files.length > 0} onClose={onClose}>
      <p class="muted">
        A file adds objects, facts and values to the problem. A table, such as a tariff, gives a function that is
        declared as <code>(price ?t - number)</code>. The Laundry example has both.
      </p>
      <div class="sheets">
        {files.map((own) => (
          <Sheet key={own.file} own={own} />
        ))}
      </div>
      <form method="dialog" class="options">
        <label class="defaults">
          <b>Defaults</b>
          <input placeholder="due=24" spellcheck={false} defaultValue={written} onInput={setDefaults} />
          <span class="muted">A function's value wherever it is given none.</span>
        </label>
        <div class="row">
          <button type="button" onClick={chooseFiles}>
            <Icon name="open" /> Add files
          </button>
          <span class="gap" />
          <button class="primary">Done</button>
        </div>
      </form>
    </Dialog>
  );
}
