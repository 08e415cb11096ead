// CSV files beside a model. docs/data.md has the rules for reading them.

import type { DataOptions } from "../engine/protocol.ts";
import type { Data, DataFile } from "./schema.ts";

const HEADING_LINES = 8;

export const isTable = ({ form }: DataFile) => form === "steps" || form === "linear";

export function optionsOf({ files, defaults }: Data): DataOptions {
  return {
    tables: files
      .filter(isTable)
      .map(({ file, text, name, form }) => ({ file, text, function: name, linear: form === "linear" })),
    data: files
      .filter((each) => !isTable(each))
      .map(({ file, text, name, form }) => ({ file, text, name, symmetric: form === "symmetric" })),
    defaults,
  };
}

/** What a file most likely gives, by its name and its heading. The user is shown the guess. */
export function guessUse(file: string, text: string, domain: string): DataFile {
  const declared = [
    ...domain
      .toLowerCase()
      .replace(/;.*/g, "")
      .matchAll(/\(\s*([a-z][^\s()]*)(\s+\?[^()]*)\)/g),
  ];
  const stem = file.toLowerCase().replace(/\.[^.]*$/, "");
  // A title may stand above the heading.
  const heading: string[] =
    text
      .split("\n", HEADING_LINES)
      .join(" ")
      .toLowerCase()
      .match(/[\w-]+/g) ?? [];
  const table = declared.find(
    ([, name = "", parameters = ""]) =>
      /-\s*number\s*$/.test(parameters) && (stem.startsWith(name) || heading.includes(name)),
  );
  if (table) return { file, text, form: "steps", name: table[1] ?? "" };
  return { file, text, form: "sheet", name: declared.some(([, name]) => name === stem) ? stem : "" };
}

/** From `due=24, speed=3`. Undefined if the text has another form. */
export function readDefaults(text: string): Data["defaults"] | undefined {
  const pairs = text
    .replace(/\s*=\s*/g, "=")
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((pair) => {
      const [, name = "", value] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
      return [name, Number(value)] as const;
    });
  return pairs.every(([, value]) => Number.isFinite(value)) ? Object.fromEntries(pairs) : undefined;
}
