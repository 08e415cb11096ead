// The work in hand, kept in the browser, and a shelf for the work that it replaced.

import { computed, effect, signal } from "@preact/signals";
import * as z from "zod/mini";
import { notify } from "../ui/Notice.tsx";
import { KETTLE } from "./gallery.ts";
import { DEFAULT_OPTIONS, NO_DATA, type Part, PARTS, Work } from "./schema.ts";

const SHELF_PLACES = 6;

// Storage may be barred altogether, so even naming it can throw.
function load<T>(place: "sessionStorage" | "localStorage", key: string, schema: z.ZodMiniType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(window[place].getItem(key) ?? ""));
  } catch {
    return undefined;
  }
}

export function keep(key: string, value: unknown, place: "sessionStorage" | "localStorage" = "localStorage") {
  try {
    window[place].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const recall = <T>(key: string, schema: z.ZodMiniType<T>) => load("localStorage", key, schema);

// Each tab of the browser has its own copy, and a new tab begins with the latest.
const stored = load("sessionStorage", "skua.work", Work) ?? recall("skua.work", Work);
export const isFirstVisit = !stored;

export const work = signal<Work>(
  stored ?? {
    format: 2,
    tab: "planner",
    domain: KETTLE.domain,
    problem: KETTLE.problem,
    plan: "",
    data: NO_DATA,
    edited: [],
    options: DEFAULT_OPTIONS,
    birds: { level: null, shots: [] },
    iceblox: { level: null, rules: "paper", seed: 1 },
  },
);
export const tab = computed(() => work.value.tab);
export const options = computed(() => work.value.options);
export const data = computed(() => work.value.data);
/** It changes with the options that a verdict depends on. */
export const rules = computed(() =>
  [options.value.delta, options.value.epsilon, options.value.discrete, options.value.lenient].join(),
);
export const shelf = signal(recall("skua.shelf", z.array(Work)) ?? []);

export function change(part: Partial<Work>) {
  work.value = { ...work.peek(), ...part };
}

export function edit<Own extends Part>(part: Own, value: Work[Own]) {
  change({ [part]: value, edited: [...new Set(work.peek().edited).add(part)] });
}

function shelve(old: Work) {
  const isSame = (other: Work) => PARTS.every((part) => JSON.stringify(other[part]) === JSON.stringify(old[part]));
  shelf.value = [old, ...shelf.peek().filter((other) => !isSame(other))].slice(0, SHELF_PLACES);
  for (let places = SHELF_PLACES; places > 0 && !keep("skua.shelf", shelf.peek().slice(0, places));) --places;
}

/**
 * For what comes from a file, an example or a link. If it takes the place of the user's edits, they go on the shelf and the
 * result is true. What can be had again is not worth a place there.
 */
export function replace(given: Partial<Work>) {
  const old = work.peek();
  const lost = old.edited.filter((part) => given[part] !== undefined && given[part] !== old[part]);
  const isLoss = lost.some((part) => old[part] !== "");
  if (isLoss) shelve(old);
  change({ edited: old.edited.filter((part) => !lost.includes(part)), ...given });
  return isLoss;
}

let wasKept = true;
function save() {
  const now = work.peek();
  const isKept =
    Work.safeParse(now).success && [keep("skua.work", now, "sessionStorage"), keep("skua.work", now)].includes(true);
  if (wasKept && !isKept) notify("The browser cannot keep this work over a reload. Save the files.", { isError: true });
  wasKept = isKept;
}

effect(() => {
  const timer = setTimeout(save, 200, work.value);
  return () => clearTimeout(timer);
});
addEventListener("pagehide", save);
