// Colours and indentation. All that needs the meaning of a model comes from the language server.

import { foldService, indentService, LanguageSupport, matchBrackets, StreamLanguage } from "@codemirror/language";

const OPERATORS = new Set(
  `define domain problem and or not imply exists forall when either increase decrease assign
   scale-up scale-down minimize maximize preference always sometime within at-most-once sometime-after sometime-before
   always-within hold-during hold-after is-violated total-time`.split(/\s+/),
);

/** The kind of the token before, where that decides what a name is. */
interface Context {
  next: "head" | "type" | "definition" | "other";
}

export const pddlLanguage = StreamLanguage.define<Context>({
  name: "pddl",
  startState: () => ({ next: "other" }),
  token(stream, context) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^;.*/)) return "comment";
    const place = context.next;
    context.next = stream.peek() === "(" ? "head" : "other";
    if (stream.match(/^[()[\]]/)) return "punctuation";
    if (stream.match(/^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?(?![\w-]):?/i)) return "number";
    // Models also have a predicate `at`, and an action `start`.
    if (stream.match(/^(at\s+(start|end)|over\s+all)(?=\s*(\(|$))|^at(?=\s+[\d.])/i)) return "operator";
    stream.match(/^[^\s()[\];]+/);
    const word = stream.current().toLowerCase();
    if (/^:(durative-action|action|process|event)$/.test(word)) context.next = "definition";
    if (word === "-" && place !== "head") context.next = "type";
    if (word.startsWith(":")) return "keyword";
    if (word.startsWith("?") || word === "#t") return "labelName";
    if ((place !== "definition" && OPERATORS.has(word)) || /^[-+*/<>=^]+$/.test(word)) return "operator";
    return { head: "propertyName", type: "typeName", definition: "className", other: null }[place];
  },
  languageData: { commentTokens: { line: ";" }, closeBrackets: { brackets: ["(", "["] }, wordChars: "-_?:#" },
});

// A new line goes two columns past the parenthesis that is still open.
const indentation = indentService.of((context, position) => {
  const LOOK_BACK = 5000;
  const from = context.state.doc.lineAt(Math.max(0, position - LOOK_BACK)).from;
  const code = context.state.sliceDoc(from, position).replace(/;.*/g, (comment) => " ".repeat(comment.length));
  for (let depth = 0, i = code.length - 1; i >= 0; --i) {
    if (code[i] === ")") ++depth;
    if (code[i] === "(" && --depth < 0) return context.column(from + i) + 2;
  }
  return 0;
});

const folding = foldService.of((state, from, to) => {
  const indent = /^\s*(?=\(:)/.exec(state.sliceDoc(from, to))?.[0].length;
  const end = indent === undefined ? undefined : matchBrackets(state, from + indent, 1)?.end;
  return end && end.from > to ? { from: to, to: end.from } : null;
});

export const pddl = new LanguageSupport(pddlLanguage, [indentation, folding]);
