// Long lines wrap, and go on below their own indentation, so that a model keeps its shape in a narrow pane.

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** After a keyword, the items of a list stand below one another. */
const FIRST_ITEM = /^ *\(?:\S+ +(\(and +)?/;
const HANG_COLUMNS = 2;
const MOST_COLUMNS = 24;

function indentsOf({ state: { doc }, viewport }: EditorView) {
  const lines = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to;) {
    const { from, to, text } = doc.lineAt(at);
    const columns = Math.min(MOST_COLUMNS, FIRST_ITEM.exec(text)?.[0].length ?? text.search(/[^ ]|$/) + HANG_COLUMNS);
    lines.add(from, from, Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }));
    at = to + 1;
  }
  return lines.finish();
}

export const wrapping = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      lines: indentsOf(view),
      update({ view, docChanged, viewportChanged }: ViewUpdate) {
        if (docChanged || viewportChanged) this.lines = indentsOf(view);
      },
    }),
    { decorations: ({ lines }) => lines },
  ),
];
