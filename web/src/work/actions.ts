// The ways in which work comes in and goes out.

import { shownEditor } from "../editor/editors.ts";
import { forgetVerdict, startSearch, validate } from "../planner/session.ts";
import { notify } from "../ui/Notice.tsx";
import { readFiles } from "./files.ts";
import { fromFragment, LINK_PREFIX, toFragment } from "./link.ts";
import { DEFAULT_OPTIONS, type Options, ROLES, type Work } from "./schema.ts";
import { change, hasOwnPlan, shelve, work } from "./store.ts";

function report(error: unknown) {
  notify(error instanceof Error ? error.message : String(error), { isError: true });
}

export function replaceWork(part: Partial<Work>) {
  const before = work.peek();
  if (shelve()) notify("Your earlier work is kept under Examples.", { undo: () => replaceWork(before) });
  change(part);
  if (ROLES.some((role) => before[role] !== work.peek()[role])) forgetVerdict();
}

/** A model that comes without a plan is planned at once. */
export function openModel(model: { domain: string; problem: string; plan?: string; options?: Partial<Options> }) {
  const { domain, problem, plan = "" } = model;
  replaceWork({ tab: "planner", domain, problem, plan, options: { ...DEFAULT_OPTIONS, ...model.options } });
  shownEditor.value = plan ? "plan" : "domain";
  if (plan) validate();
  else void startSearch();
}

export async function openFiles(files: Iterable<File>) {
  try {
    const { birds, iceblox, ...model } = await readFiles(files);
    if (birds !== undefined) change({ tab: "birds", birds: { level: birds, shots: [] } });
    if (iceblox !== undefined) change({ tab: "iceblox", iceblox: { ...work.peek().iceblox, level: iceblox } });
    if (Object.keys(model).length > 0)
      replaceWork({ tab: "planner", plan: hasOwnPlan() ? work.peek().plan : "", ...model });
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
    replaceWork(linked);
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
