// Where names, and the things of a chart, stand in the texts. Lines count from 1.

import type { Happening, Step } from "../engine/protocol.ts";

const codeLines = (text: string) => text.toLowerCase().replace(/;.*/g, "").split("\n");

const wordIn = (text: string, pattern: RegExp) => pattern.exec(codeLines(text).join("\n"))?.[1];
/** Of a domain or a problem. */
export const nameOf = (text: string) => wordIn(text, /\(\s*define\s*\(\s*\w+\s+([^\s()]+)/) ?? "unnamed";
export const domainNamedIn = (problem: string) => wordIn(problem, /\(\s*:domain\s+([^\s()]+)/);

/** Steps come in order of time, which need not be the order of the file. */
export function linesOfSteps(plan: string, steps: Step[]): (number | undefined)[] {
  const byAction = new Map<string, { line: number; time: number; words: string[] }[]>();
  const actions = new Set(steps.map((step) => step.action));
  codeLines(plan).forEach((code, i) => {
    const words = code.match(/[^\s()[\]:,]+/g) ?? [];
    const at = words.findIndex((word) => actions.has(word));
    const action = words[at];
    if (action === undefined) return;
    const lines = byAction.get(action) ?? [];
    lines.push({ line: i + 1, time: at > 0 ? Number(words[at - 1]) || 0 : 0, words: words.slice(at + 1) });
    byAction.set(action, lines);
  });
  for (const lines of byAction.values()) lines.sort((a, b) => a.time - b.time);
  return steps.map(({ action, objects }) => {
    const lines = byAction.get(action) ?? [];
    const at = lines.findIndex(({ words }) => objects.every((object, i) => words[i] === object));
    return at < 0 ? undefined : lines.splice(at, 1)[0]?.line;
  });
}

function lineWith(text: string, pattern: RegExp, fits: (word: string) => boolean) {
  const code = codeLines(text).join("\n");
  const match = [...code.matchAll(pattern)].find(([, word]) => word !== undefined && fits(word));
  return match && code.slice(0, match.index).split("\n").length;
}

export function lineOfOperator(domain: string, name: string) {
  return lineWith(domain, /\(\s*:(?:durative-action|action|event|process)\s+([^\s()]+)/g, (word) => word === name);
}

export function lineOfTimedEffect(problem: string, { time }: Happening) {
  return lineWith(problem, /\(\s*at\s+([\d.e+-]+)/g, (word) => Math.abs(Number(word) - time) < 1e-9);
}
