// The search, and the verdict on whatever plan is in its editor.

import { computed, effect, signal, untracked } from "@preact/signals";
import { Engine, isFailure } from "../engine/engine.ts";
import type { Checking, Closest, Failure, Found, Result, Searching, Verdict } from "../engine/protocol.ts";
import { notify } from "../ui/Notice.tsx";
import { optionsOf } from "../work/data.ts";
import { change, data, edit, rules, work } from "../work/store.ts";

export interface Search {
  seconds: number;
  states: number;
  best?: Found;
  closest?: Closest | null;
  /** Each time that the plan or the bound got better. */
  gains: { seconds: number; metric: number; bound: number | null }[];
  /** Unset while it runs. */
  end?: Result | Failure | { type: "stopped" };
}

const REFRESH_MS = 100;
const PAUSE_BEFORE_CHECK_MS = 350;

const planner = new Engine<Searching>("planner");
const checker = new Engine<Checking>("planner");

export const search = signal<Search>();
export const isSearching = computed(() => search.value !== undefined && !search.value.end);
/** The latest verdict, which stays in view while a mistake is being mended. */
export const checked = signal<Verdict & { plan: string }>();
export const checkFailure = signal<Failure>();
/** The texts have changed since that verdict or failure. */
export const isOutdated = signal(false);

const model = () => {
  const { domain, problem, options } = work.peek();
  return { domain, problem, options: { ...options, memory: Math.round(options.memory), ...optionsOf(data.peek()) } };
};

/** An abandoned search was for another model, so what it has found does not reach the editor. */
let running: { stop: () => void; abandon: () => void } | undefined;
/** The plan that the search last put into the editor. */
let offered: string | undefined;

/** Puts a plan of skua's into the editor. */
export function offerPlan(plan: string) {
  const { plan: own, edited } = work.peek();
  change({ plan, edited: edited.filter((part) => part !== "plan") });
  if (edited.includes("plan") && own.trim())
    notify("skua's plan has taken the place of yours.", { undo: () => edit("plan", own) });
}

export function stopSearch() {
  running?.stop();
}

export async function startSearch() {
  stopSearch();
  const began = performance.now();
  const now: Search = { seconds: 0, states: 0, gains: [] };
  const elapsed = () => (performance.now() - began) / 1000;
  let shown: string | undefined;

  function refresh() {
    search.value = { ...now, seconds: elapsed(), gains: [...now.gains] };
    if (!now.best || now.best.text === shown) return;
    offered = shown = now.best.text;
    offerPlan(shown);
    void checkPlan();
  }

  function abandon() {
    clearInterval(timer);
    running = undefined;
    // Memory that a module has taken comes back only when its worker ends.
    planner.stop();
    planner.start();
  }

  function finish(end: NonNullable<Search["end"]>) {
    abandon();
    now.end = end;
    refresh();
  }

  const timer = setInterval(refresh, REFRESH_MS);
  running = { stop: () => finish({ type: "stopped" }), abandon };
  refresh();
  checker.start();
  await planner.ask({ type: "plan", ...model() }, (event) => {
    if (event.type === "progress" || event.type === "result") now.states = event.states;
    if (event.type === "closest" || event.type === "result") now.closest = event.closest ?? now.closest;
    if (event.type === "plan") now.best = event;
    if (event.type === "bound" && now.best) now.best = { ...now.best, bound: event.bound, gap: event.gap };
    const { metric = null, bound = null } = now.best ?? {};
    const last = now.gains.at(-1);
    if (metric !== null && (metric !== last?.metric || bound !== last.bound))
      now.gains.push({ seconds: elapsed(), metric, bound });
    if (event.type === "result" || isFailure(event)) finish(event);
    else if (now.best && shown === undefined) refresh();
  });
}

let checkTimer: ReturnType<typeof setTimeout> | undefined;
let isCheckDue = false;

async function checkPlan() {
  clearTimeout(checkTimer);
  // Better plans may come faster than they can be drawn, and some must get through.
  isCheckDue = checker.isBusy && running !== undefined;
  if (isCheckDue) return;
  if (checker.isBusy) checker.stop();
  const { plan } = work.peek();
  const isComplete = await checker.ask({ type: "validate", plan, ...model() }, (event) => {
    isOutdated.value = false;
    checkFailure.value = isFailure(event) ? event : undefined;
    if (!isFailure(event)) checked.value = { ...event, plan };
    if (event.type === "limit") checker.stop();
  });
  if (isComplete) checkIfDue();
}

function checkIfDue() {
  if (isCheckDue) void checkPlan();
}

function forgetSearch() {
  clearTimeout(checkTimer);
  running?.abandon();
  search.value = offered = undefined;
}

/** The verdict takes the place of the search's report. */
export function validate() {
  stopSearch();
  forgetSearch();
  void checkPlan();
}

const domain = computed(() => work.value.domain);
const problem = computed(() => work.value.problem);
const plan = computed(() => work.value.plan);

export function forgetVerdict() {
  checked.value = checkFailure.value = undefined;
}

function onEdit() {
  forgetSearch();
  if (checker.isBusy) checker.stop();
  isOutdated.value = plan.peek().trim() !== "";
  if (isOutdated.peek()) checkTimer = setTimeout(() => void checkPlan(), PAUSE_BEFORE_CHECK_MS);
  else forgetVerdict();
}

for (const part of [domain, problem, rules, data]) part.subscribe(onEdit);
effect(() => {
  if (plan.value !== offered) untracked(onEdit);
});
