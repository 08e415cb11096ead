// The work in hand, kept in the browser, and a shelf for the work that it replaced.

import { computed, effect, signal } from "@preact/signals";
import * as z from "zod/mini";
import { notify } from "../ui/Notice.tsx";
import { GALLERY, KETTLE } from "./gallery.ts";
import { DEFAULT_OPTIONS, Work } from "./schema.ts";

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
    format: 1,
    tab: "planner",
    domain: KETTLE.domain,
    problem: KETTLE.problem,
    plan: "",
    options: DEFAULT_OPTIONS,
    birds: { level: null, shots: [] },
    iceblox: { level: null, rules: "paper", seed: 1 },
  },
);
export const tab = computed(() => work.value.tab);
export const options = computed(() => work.value.options);
/** It changes with the options that a verdict depends on. */
export const rules = computed(() =>
  [options.value.delta, options.value.epsilon, options.value.discrete, options.value.lenient].join(),
);
export const shelf = signal(recall("skua.shelf", z.array(Work)) ?? []);

export function change(part: Partial<Work>) {
  work.value = { ...work.peek(), ...part };
}

/** As opposed to one that skua found or that came with an example. */
export function hasOwnPlan() {
  const { plan } = work.peek();
  return (
    plan.trim() !== "" && !plan.startsWith("; Solution Found") && !GALLERY.some((example) => example.plan === plan)
  );
}

/** To be called before the model is replaced. An example that nobody has touched is not worth a place. */
export function shelve() {
  const now = work.peek();
  const isSame = (other: { domain: string; problem: string }) =>
    other.domain === now.domain && other.problem === now.problem;
  if (GALLERY.some(isSame) && !hasOwnPlan()) return false;
  shelf.value = [now, ...shelf.peek().filter((other) => !isSame(other) || other.plan !== now.plan)].slice(
    0,
    SHELF_PLACES,
  );
  for (let places = SHELF_PLACES; places > 0 && !keep("skua.shelf", shelf.peek().slice(0, places));) --places;
  return true;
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
