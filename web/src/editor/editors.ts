// The three editors. They last as long as the page, and follow the work in the store.

import { closeBrackets, closeBracketsKeymap, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap, syntaxHighlighting } from "@codemirror/language";
import { forEachDiagnostic, lintKeymap } from "@codemirror/lint";
import { closeReferencePanel } from "@codemirror/lsp-client";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { computed, effect, signal } from "@preact/signals";
import { saveFile } from "../work/files.ts";
import { type Role, ROLES } from "../work/schema.ts";
import { edit, work } from "../work/store.ts";
import { pddl } from "./language.ts";
import { marks } from "./marks.ts";
import { client } from "./server.ts";
import { wrapping } from "./wrapping.ts";

export interface Problem {
  severity: string;
  message: string;
  line: number;
  column: number;
}

export const FILE_NAMES = { domain: "domain.pddl", problem: "problem.pddl", plan: "steps.plan" };
const HINTS = {
  domain: "Write a domain here, drop a file, or pick an example.",
  problem: "Write a problem here, or drop a file.",
  plan: "Plans appear here. Write or drop one of your own to have it validated.",
};
const PAUSE_BEFORE_CHECKS_MS = 120;

/** The editor that a narrow screen shows. */
export const shownEditor = signal<Role>("domain");
export const problems = { domain: signal<Problem[]>([]), problem: signal<Problem[]>([]), plan: signal<Problem[]>([]) };
/** The line of the plan that the user has moved to. */
export const planCaret = signal<{ line: number }>();

const reading = (label: string): Extension => [
  pddl,
  syntaxHighlighting(classHighlighter),
  highlightSpecialChars(),
  wrapping,
  EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
];

export function makeViewer(label: string, doc: string, parent: Element) {
  return new EditorView({
    doc,
    parent,
    extensions: [reading(label), EditorState.readOnly.of(true)],
  });
}

function problemsIn(state: EditorState) {
  const found: Problem[] = [];
  forEachDiagnostic(state, ({ severity, message }, from) => {
    if (severity !== "error" && severity !== "warning") return;
    const line = state.doc.lineAt(from);
    found.push({ severity, message, line: line.number, column: from - line.from + 1 });
  });
  return found;
}

function makeEditor(role: Role) {
  let syncTimer: ReturnType<typeof setTimeout> | undefined;
  const text = computed(() => work.value[role]);
  const save = () => (saveFile(FILE_NAMES[role], text.peek()), true);
  const view = new EditorView({
    doc: text.peek(),
    extensions: [
      reading(role),
      lineNumbers(),
      role === "plan" ? [] : foldGutter(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      highlightSelectionMatches(),
      bracketMatching(),
      closeBrackets(),
      placeholder(HINTS[role]),
      tooltips({ parent: document.body }),
      marks,
      client.plugin(`playground:/${FILE_NAMES[role]}`, "pddl"),
      keymap.of([
        // The page plans on this key, so it must not also add a line.
        { key: "Mod-Enter", run: () => true },
        { key: "Mod-s", run: save },
        ...closeBracketsKeymap,
        ...completionKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
        ...foldKeymap,
        ...lintKeymap,
      ]),
      EditorView.updateListener.of(({ state, docChanged, transactions }) => {
        const found = problemsIn(state);
        if (JSON.stringify(found) !== JSON.stringify(problems[role].peek())) problems[role].value = found;
        if (role === "plan" && transactions.some((each) => each.isUserEvent("select")))
          planCaret.value = { line: state.doc.lineAt(state.selection.main.head).number };
        if (!docChanged) return;
        if (!state.doc.eq(state.toText(text.peek()))) edit(role, state.doc.toString());
        clearTimeout(syncTimer);
        syncTimer = setTimeout(() => client.sync(), PAUSE_BEFORE_CHECKS_MS);
      }),
    ],
  });
  effect(() => {
    const insert = view.state.toText(text.value);
    if (insert.eq(view.state.doc)) return;
    closeReferencePanel(view);
    // A plan's heading repeats what the page says above it, and would push the steps out of view.
    const firstStep = role === "plan" ? insert.toString().search(/^[^;\n]/m) : 0;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor: 0 },
      effects: EditorView.scrollIntoView(Math.max(0, firstStep), { y: "start", yMargin: firstStep > 0 ? 1 : 20 }),
    });
  });
  return view;
}

export const editors = { domain: makeEditor("domain"), problem: makeEditor("problem"), plan: makeEditor("plan") };

// A definition may lie in an editor that is hidden or has no focus.
client.workspace.displayFile = (uri) => {
  const role = ROLES.find((each) => uri.endsWith(FILE_NAMES[each]));
  if (!role) return Promise.resolve(null);
  shownEditor.value = role;
  requestAnimationFrame(() => editors[role].focus());
  return Promise.resolve(editors[role]);
};
