// Reading the course of a plan at a time, and laying its steps out in lanes.

import type { Fact, Fluent, Happening, Step, Verdict } from "../engine/protocol.ts";

/** How many of these rising times are not after `time`. */
function countUpTo(times: number[], time: number) {
  let low = 0;
  for (let high = times.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((times[middle] ?? Infinity) <= time + 1e-9) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** After all that happens at that time. */
export function valueAt({ times, values }: Fluent, time: number): number | null {
  const next = Math.max(1, countUpTo(times, time));
  const [from, to, start, end] = [values[next - 1] ?? null, values[next] ?? null, times[next - 1], times[next]];
  if (from === null || to === null || start === undefined || end === undefined || end === start) return from;
  return from + ((to - from) * Math.max(0, time - start)) / (end - start);
}

export const holdsAt = ({ initially, flips }: Fact, time: number) => initially !== (countUpTo(flips, time) % 2 === 1);

export function rangeOf({ values }: Fluent): [low: number, high: number] {
  const known = values.filter((value) => value !== null);
  return [known.reduce((a, b) => Math.min(a, b), Infinity), known.reduce((a, b) => Math.max(a, b), -Infinity)];
}

export function varies(fluent: Fluent) {
  const [low, high] = rangeOf(fluent);
  return high - low > 1e-9 * Math.max(1, Math.abs(high));
}

export const endOf = ({ time, steps }: Verdict) =>
  steps.reduce((end, step) => Math.max(end, step.time + step.duration), time) || 1;

export type Bar = { time: number; duration: number; text: string; row: number } & (
  { kind: "step"; step: Step; place: number; colour: number } | { kind: "happening"; happening: Happening }
);

export interface Lane {
  name: string;
  rows: number;
  bars: Bar[];
}

const COLOURS = 8;
export const MOST_STEPS_WITH_OWN_LANES = 8;
export const MOST_BARS = 3000;

export const coloursOf = (steps: Step[]) =>
  new Map([...new Set(steps.map((step) => step.action))].sort().map((action, i) => [action, i % COLOURS]));

export const nameIn = (call: string) => /[^\s()]+/.exec(call)?.[0] ?? call;

/** For each action, the argument whose objects take the most steps, and seldom two at once: its machine or vehicle. */
function ownerIn(steps: Step[]): (step: Step) => string {
  const shares = new Map<string, Step[]>();
  for (const step of steps) {
    for (const object of new Set(step.objects)) {
      if (!shares.has(object)) shares.set(object, []);
      shares.get(object)?.push(step);
    }
  }
  const worth = new Map<string, number>();
  for (const [object, own] of shares) {
    const overlaps = own.filter(
      (step, i) => step.time < (own[i - 1]?.time ?? 0) + (own[i - 1]?.duration ?? 0) - 1e-6,
    ).length;
    worth.set(object, own.length - 2 * overlaps);
  }
  const totals = new Map<string, number[]>();
  for (const { action, objects } of steps)
    totals.set(
      action,
      objects.map((object, i) => (totals.get(action)?.[i] ?? 0) + (worth.get(object) ?? 0)),
    );
  return ({ action, objects }) => {
    const byPlace = totals.get(action) ?? [];
    return objects[byPlace.indexOf(Math.max(...byPlace))] ?? action;
  };
}

export function lanesOf({ steps, course }: Verdict): Lane[] {
  const lanes = new Map<string, Lane & { ends: number[] }>();
  function add(name: string, bar: Bar) {
    const lane = lanes.get(name) ?? { name, rows: 1, bars: [], ends: [] };
    lanes.set(name, lane);
    const free = lane.ends.findIndex((end) => end <= bar.time + 1e-6);
    bar.row = free < 0 ? lane.ends.length : free;
    lane.ends[bar.row] = bar.time + bar.duration;
    lane.rows = lane.ends.length;
    lane.bars.push(bar);
  }
  const colours = coloursOf(steps);
  const owner =
    steps.length <= MOST_STEPS_WITH_OWN_LANES
      ? (step: Step) => [step.action, ...step.objects].join(" ")
      : ownerIn(steps);
  steps.slice(0, MOST_BARS).forEach((step, place) => {
    const colour = colours.get(step.action) ?? 0;
    add(owner(step), { ...step, kind: "step", step, place, colour, row: 0 });
  });
  // Objects are looked up by their names, where the steps of a short plan are read in their order.
  const ofSteps = [...lanes.values()];
  if (steps.length > MOST_STEPS_WITH_OWN_LANES)
    ofSteps.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  lanes.clear();
  for (const happening of course.happenings.slice(0, MOST_BARS)) {
    const name = happening.kind === "timed" ? "timed effects" : nameIn(happening.name);
    add(name, {
      kind: "happening",
      happening,
      time: happening.time,
      duration: 0,
      text: happening.name,
      row: 0,
    });
  }
  return [...ofSteps, ...lanes.values()];
}
