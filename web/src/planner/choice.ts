// The time cursor and the chosen step, which join the charts to the editors.

import { computed, effect, signal, untracked } from "@preact/signals";
import { editors, planCaret, shownEditor } from "../editor/editors.ts";
import { markFailure, markLine } from "../editor/marks.ts";
import { lineOfOperator, lineOfTimedEffect, linesOfSteps } from "../editor/places.ts";
import type { Happening } from "../engine/protocol.ts";
import { number } from "../ui/text.ts";
import { type Role, ROLES } from "../work/schema.ts";
import { work } from "../work/store.ts";
import { endOf, nameIn } from "./course.ts";
import { checked, checkFailure } from "./session.ts";

const movedTo = signal<number>();
export const chosenStep = signal<number>();
/** It rests at the plan's end or failure until it is moved. */
export const cursor = computed(() =>
  checked.value ? Math.min(movedTo.value ?? checked.value.time, endOf(checked.value)) : 0,
);
const stepLines = computed(() => (checked.value ? linesOfSteps(checked.value.plan, checked.value.steps) : []));

export function moveCursor(time: number) {
  movedTo.value = Math.max(0, time);
}

function markLines(lines: Partial<Record<Role, number>>) {
  for (const role of ROLES) markLine(editors[role], lines[role]);
}

export function chooseStep(place: number) {
  const step = checked.peek()?.steps[place];
  if (!step) return;
  chosenStep.value = place;
  shownEditor.value = "plan";
  moveCursor(step.time);
  markLines({ plan: stepLines.peek()[place], domain: lineOfOperator(work.peek().domain, step.action) });
}

export function chooseHappening(happening: Happening) {
  const { domain, problem } = work.peek();
  const isEvent = happening.kind === "event";
  chosenStep.value = undefined;
  shownEditor.value = isEvent ? "domain" : "problem";
  moveCursor(happening.time);
  markLines(
    isEvent
      ? { domain: lineOfOperator(domain, nameIn(happening.name)) }
      : { problem: lineOfTimedEffect(problem, happening) },
  );
}

/** The step after or before the chosen one, or the cursor if that has left it. */
export function chooseNeighbour(direction: 1 | -1) {
  const steps = checked.peek()?.steps ?? [];
  const [place, time] = [chosenStep.peek(), cursor.peek()];
  if (place !== undefined && steps[place]?.time === time) chooseStep(place + direction);
  else
    chooseStep(
      direction > 0
        ? Math.max(
            0,
            steps.findIndex((step) => step.time >= time),
          )
        : steps.findLastIndex((step) => step.time <= time),
    );
}

// An editor cannot be changed while it is telling of a change.
planCaret.subscribe((caret) => queueMicrotask(() => chooseStep(caret ? stepLines.peek().indexOf(caret.line) : -1)));

function showFailure() {
  const verdict = checked.peek();
  if (!verdict || verdict.valid || checkFailure.peek()) {
    markFailure(editors.plan);
    return;
  }
  const lines = stepLines.peek();
  const ofStep = verdict.failedStep === null ? undefined : lines[verdict.failedStep];
  markFailure(editors.plan, {
    line: ofStep ?? lines[verdict.steps.findLastIndex((step) => step.time <= verdict.time)] ?? 1,
    isOfStep: ofStep !== undefined,
    notes: [`At ${number(verdict.time)}: ${verdict.reason}`, verdict.explanation].filter(Boolean),
  });
}

effect(() => {
  const hasVerdict = checked.value !== undefined && !checkFailure.value;
  untracked(() => {
    chosenStep.value = undefined;
    if (!hasVerdict || !checked.value?.valid) movedTo.value = undefined;
  });
  queueMicrotask(() => {
    markLines({});
    showFailure();
  });
});
