// Users' files, as people really save them.

import { MOST_FILE_BYTES, type Role } from "./schema.ts";

type Contents = Partial<Record<Role | "birds" | "iceblox", string>>;

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0))
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** What a text holds. One file may have both a domain and a problem. */
function sort(text: string, name: string): Contents {
  if (/^\s*</.test(text) && (/\.xml$/i.test(name) || /<Level\b/i.test(text))) return { birds: text };
  const code = text.replace(/;.*/g, (comment) => " ".repeat(comment.length));
  if (/^\s*iceblox\s+\d/i.test(code)) return { iceblox: text };
  const domain = code.search(/\(\s*define\s*\(\s*domain\b/i);
  const problem = code.search(/\(\s*define\s*\(\s*problem\b/i);
  if (domain < 0 && problem < 0) {
    if (/\.pddl$/i.test(name)) return /domain/i.test(name) ? { domain: text } : { problem: text };
    // A plan has a step, or else nothing but comments.
    if (
      /\.(json|jsonl|md|html)$/i.test(name) ||
      (code.trim() && !/\(|^\s*[\d.]+\s*:/m.test(code) && !/\.plan$/i.test(name))
    )
      throw new Error(`${name} is not a domain, a problem, a plan, a CSV file or a level.`);
    return { plan: text };
  }
  if (domain < 0 || problem < 0) return domain < 0 ? { problem: text } : { domain: text };
  return domain < problem
    ? { domain: text.slice(0, problem), problem: text.slice(problem) }
    : { problem: text.slice(0, domain), domain: text.slice(domain) };
}

/** Throws an error that names the file that cannot be used. */
export async function readFiles(files: Iterable<File>) {
  const contents: Contents = {};
  const sheets = new Map<string, string>();
  for (const file of files) {
    if (file.size > MOST_FILE_BYTES) throw new Error(`${file.name} is larger than ${MOST_FILE_BYTES / 1e6} MB.`);
    const bytes = await file.arrayBuffer().catch((cause: unknown) => {
      throw new Error(`${file.name} cannot be read. If it is a folder, open the files in it.`, { cause });
    });
    const text = decode(new Uint8Array(bytes)).replace(/\r\n?/g, "\n");
    if (!text.trim()) throw new Error(`${file.name} is empty.`);
    if (text.includes("\0")) throw new Error(`${file.name} is not a text file.`);
    if (/\.[ct]sv$/i.test(file.name)) {
      sheets.set(file.name, text);
      continue;
    }
    const found = sort(text, file.name);
    const twice = Object.keys(found).find((kind) => kind in contents);
    if (twice) throw new Error(`${file.name} is a second ${twice} file. Open one at a time.`);
    Object.assign(contents, found);
  }
  return { ...contents, sheets };
}

export function saveFile(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
