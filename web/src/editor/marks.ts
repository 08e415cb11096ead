// What the charts and the verdict show inside the editors.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

class Note extends WidgetType {
  readonly lines: string[];

  constructor(lines: string[]) {
    super();
    this.lines = lines;
  }

  override eq(other: Note) {
    return this.lines.join("\n") === other.lines.join("\n");
  }

  toDOM() {
    const note = Object.assign(document.createElement("div"), { className: "cause" });
    note.append(...this.lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    return note;
  }
}

function layer() {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) => effects.find((each) => each.is(replace))?.value ?? marks.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { replace, field };
}

const chosen = layer();
const failure = layer();
export const marks = [chosen.field, failure.field];

const lineOf = ({ state: { doc } }: EditorView, number: number) => doc.line(Math.max(1, Math.min(number, doc.lines)));

/** Marks a line and scrolls to it. Without one, it takes the mark away. */
export function markLine(view: EditorView, number?: number) {
  const from = number === undefined ? undefined : lineOf(view, number).from;
  view.dispatch({
    effects:
      from === undefined
        ? chosen.replace.of(Decoration.none)
        : [
            chosen.replace.of(Decoration.set(Decoration.line({ class: "chosen-line" }).range(from))),
            EditorView.scrollIntoView(from, { yMargin: 40 }),
          ],
  });
}

export function markFailure(view: EditorView, fault?: { line: number; isOfStep: boolean; notes: string[] }) {
  if (!fault) {
    view.dispatch({ effects: failure.replace.of(Decoration.none) });
    return;
  }
  const { from, to } = lineOf(view, fault.line);
  const note = Decoration.widget({ widget: new Note(fault.notes), block: true, side: 1 }).range(to);
  const tint = fault.isOfStep ? [Decoration.line({ class: "failed-line" }).range(from)] : [];
  view.dispatch({ effects: failure.replace.of(Decoration.set([...tint, note])) });
  if (!view.hasFocus) view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "center" }) });
}

export function goTo(view: EditorView, line: number, column = 1) {
  const { from, to } = lineOf(view, line);
  view.dispatch({ selection: { anchor: Math.min(to, from + Math.max(0, column - 1)) }, scrollIntoView: true });
  view.focus();
}
