import { formatDocument } from "@codemirror/lsp-client";
import { useLayoutEffect, useRef } from "preact/hooks";
import { editors, FILE_NAMES, problems, shownEditor } from "../editor/editors.ts";
import { goTo } from "../editor/marks.ts";
import { Icon, IconButton } from "../ui/Icon.tsx";
import { notify } from "../ui/Notice.tsx";
import { Select } from "../ui/Select.tsx";
import { Split } from "../ui/Split.tsx";
import { capitalised, counted } from "../ui/text.ts";
import { saveFile } from "../work/files.ts";
import { DEFAULT_OPTIONS, type Options, type Role, ROLES } from "../work/schema.ts";
import { change, data, options, work } from "../work/store.ts";
import { DataDialog } from "./DataDialog.tsx";
import { shownDialog } from "./dialogs.ts";
import { Gallery } from "./Gallery.tsx";
import { OptionsDialog } from "./OptionsDialog.tsx";
import { Outcome } from "./Outcome.tsx";
import { isSearching, startSearch, stopSearch, validate } from "./session.ts";
import { Timeline } from "./Timeline.tsx";

const AIMS = { good: "A good plan", first: "Any plan", anytime: "Ever better plans", optimal: "The best plan" };

function Tally({ count, of }: { count: number; of: string }) {
  return count === 0 ? null : (
    <span class="badge tally" title={of} aria-hidden="true">
      {count}
    </span>
  );
}

function Toolbar() {
  const dialog = shownDialog.value;
  const close = () => (shownDialog.value = undefined);
  // An option that an earlier model needed is easily forgotten.
  const changed = Object.entries(DEFAULT_OPTIONS).filter(
    ([key, usual]) => key !== "aim" && options.value[key as keyof Options] !== usual,
  );
  return (
    <div class="toolbar">
      <button onClick={() => (shownDialog.value = "gallery")}>
        <Icon name="grid" /> Examples
      </button>
      <button onClick={() => (shownDialog.value = "data")}>
        <Icon name="table" /> Data <Tally count={data.value.files.length} of="CSV files" />
      </button>
      <span class="gap" />
      <Select
        label="What to look for"
        value={options.value.aim}
        choices={AIMS}
        onChange={(aim) => change({ options: { ...options.value, aim } })}
      />
      <button onClick={() => (shownDialog.value = "options")}>
        <Icon name="sliders" /> Options <Tally count={changed.length} of="Options that differ from the defaults" />
      </button>
      <button title="Ctrl Shift Enter" onClick={validate}>
        <Icon name="check" /> Validate
      </button>
      <button
        class="primary run"
        title="Ctrl Enter"
        onClick={isSearching.value ? stopSearch : () => void startSearch()}
      >
        <Icon name={isSearching.value ? "stop" : "play"} /> {isSearching.value ? "Stop" : "Plan"}
      </button>
      {dialog === "gallery" && <Gallery onClose={close} />}
      {dialog === "data" && <DataDialog onClose={close} />}
      {dialog === "options" && <OptionsDialog onClose={close} />}
    </div>
  );
}

function Count({ role }: { role: Role }) {
  const all = problems[role].value;
  const errors = all.filter(({ severity }) => severity === "error").length;
  if (all.length === 0) return null;
  return (
    <span class={errors ? "badge error" : "badge warning"}>
      {errors ? counted(errors, "error") : counted(all.length, "warning")}
    </span>
  );
}

function EditorPane({ role }: { role: Role }) {
  const holder = useRef<HTMLDivElement>(null);
  const view = editors[role];
  useLayoutEffect(() => holder.current?.append(view.dom), [view]);
  const all = problems[role].value;
  const worst = all.find(({ severity }) => severity === "error") ?? all[0];
  const format = () =>
    all.some(({ message }) => /^this (closing )?parenthesis/.test(message))
      ? notify(`The ${role} cannot be formatted until its parentheses match.`)
      : formatDocument(view);
  return (
    <section class={`pane editor ${role} ${shownEditor.value === role ? "shown" : ""}`} aria-label={`The ${role}`}>
      <header>
        <h2>{capitalised(role)}</h2>
        <Count role={role} />
        <span class="gap" />
        {role !== "plan" && <IconButton icon="format" label={`Format the ${role}`} onClick={format} />}
        <IconButton
          icon="save"
          label={`Save the ${role}`}
          onClick={() => saveFile(FILE_NAMES[role], work.peek()[role])}
        />
      </header>
      <div class="holder" ref={holder} />
      {worst && (role !== "plan" || worst.severity === "warning") && (
        <button
          class={`problem-line ${worst.severity}`}
          title={worst.message}
          onClick={() => goTo(view, worst.line, worst.column)}
        >
          Line {worst.line}: {worst.message}
        </button>
      )}
    </section>
  );
}

export function PlannerTab() {
  return (
    <>
      <Toolbar />
      <div class="desk">
        <div class="editor-tabs">
          {ROLES.map((role) => (
            <button
              key={role}
              aria-label={`Show the ${role}`}
              aria-current={shownEditor.value === role}
              onClick={() => (shownEditor.value = role)}
            >
              {capitalised(role)} <Count role={role} />
            </button>
          ))}
        </div>
        <Split label="Between the model and the result" direction="across" percent={45}>
          <Split label="Between the domain and the problem" direction="down" percent={66}>
            <EditorPane role="domain" />
            <EditorPane role="problem" />
          </Split>
          <Split label="Between the charts and the plan" direction="down" percent={72}>
            <section class="pane result" aria-label="Result">
              <Outcome />
              <Timeline />
            </section>
            <EditorPane role="plan" />
          </Split>
        </Split>
      </div>
    </>
  );
}
