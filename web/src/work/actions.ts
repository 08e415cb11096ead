// The ways in which work comes in and goes out.

import { shownEditor } from "../editor/editors.ts";
import { domainNamedIn, nameOf } from "../editor/places.ts";
import { shownDialog } from "../planner/dialogs.ts";
import { checkFailure, forgetVerdict, startSearch, validate } from "../planner/session.ts";
import { notify } from "../ui/Notice.tsx";
import { guessUse } from "./data.ts";
import { readFiles } from "./files.ts";
import type { Example } from "./gallery.ts";
import { fromFragment, LINK_PREFIX, toFragment } from "./link.ts";
import { type Data, DEFAULT_OPTIONS, MOST_DATA_FILES, NO_DATA, type Role, ROLES, type Work } from "./schema.ts";
import { change, replace, work } from "./store.ts";

function report(error: unknown) {
  notify(error instanceof Error ? error.message : String(error), { isError: true });
}

export function replaceWork(part: Partial<Work>) {
  const before = work.peek();
  if (replace(part)) notify("Your earlier work is kept under Examples.", { undo: () => replaceWork(before) });
  if (ROLES.some((role) => before[role] !== work.peek()[role])) forgetVerdict();
}

/** A model that comes without a plan is planned at once. */
export function openModel(model: Omit<Example, "title" | "about" | "shows">) {
  const { domain, problem, plan = "", data = NO_DATA } = model;
  const options = { ...DEFAULT_OPTIONS, ...model.options };
  replaceWork({ tab: "planner", domain, problem, plan, data, options });
  shownEditor.value = plan ? "plan" : "domain";
  if (plan) validate();
  else void startSearch();
}

/** A file takes the place of one with its name, and is read as that one was. */
function withSheets(data: Data, sheets: Map<string, string>, domain: string): Data {
  if (sheets.size === 0) return data;
  const { files, defaults } = data;
  const byName = new Map(files.map((each) => [each.file, each]));
  for (const [file, text] of sheets) byName.set(file, { ...(byName.get(file) ?? guessUse(file, text, domain)), text });
  if (byName.size > MOST_DATA_FILES) throw new Error(`A model may have at most ${MOST_DATA_FILES} CSV files.`);
  return { files: [...byName.values()], defaults };
}

function openTexts(texts: Partial<Record<Role, string>>, sheets: Map<string, string>) {
  const before = work.peek();
  const { domain = before.domain } = texts;
  const isOtherDomain = nameOf(domain) !== nameOf(before.domain);
  const failure = checkFailure.peek();
  const isFound = before.plan.startsWith("; Solution Found") && !before.edited.includes("plan");
  // A plan that the old model could not read was opened ahead of its own.
  const keepsPlan = isOtherDomain ? failure?.type === "mistake" && failure.file === "the plan" : !isFound;
  const { plan = keepsPlan ? before.plan : "" } = texts;
  const data = withSheets(isOtherDomain ? NO_DATA : before.data, sheets, domain);
  replaceWork({ tab: "planner", ...texts, plan, data });
  shownEditor.value = ROLES.find((role) => role in texts) ?? shownEditor.peek();

  const wanted = domainNamedIn(work.peek().problem);
  if (sheets.size > 0) shownDialog.value = "data";
  else if (!texts.problem && isOtherDomain && wanted !== nameOf(domain)) notify("Now open a problem for this domain.");
  else if (!texts.domain && texts.problem && wanted && wanted !== nameOf(domain))
    notify(`Now open this problem's domain, ${wanted}.`);
  else if (!plan.trim()) void startSearch();
}

export async function openFiles(files: Iterable<File>) {
  try {
    const { birds, iceblox, sheets, ...texts } = await readFiles(files);
    if (birds !== undefined) change({ tab: "birds", birds: { level: birds, shots: [] } });
    if (iceblox !== undefined) change({ tab: "iceblox", iceblox: { ...work.peek().iceblox, level: iceblox } });
    if (Object.keys(texts).length + sheets.size > 0) openTexts(texts, sheets);
  } catch (error) {
    report(error);
  }
}

export function chooseFiles() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => void openFiles(input.files ?? []);
  input.click();
}

/** Whether the address held a link that could be opened. */
export async function openLink() {
  const fragment = location.hash;
  if (!fragment.startsWith(LINK_PREFIX)) return false;
  // A reload must bring back later edits, not the link.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    const linked = await fromFragment(fragment);
    replaceWork({ ...linked, edited: [] });
    if (linked.tab === "planner" && !linked.plan) void startSearch();
    return true;
  } catch (error) {
    report(error);
    return false;
  }
}

export async function makeLink() {
  try {
    return new URL(await toFragment(work.peek()), location.href).href;
  } catch (error) {
    report(error);
    return undefined;
  }
}
