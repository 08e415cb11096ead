// A game of Iceblox, which the worker advances by as many frames as the page has shown.

import { signal } from "@preact/signals";
import { describe, Engine, isFailure } from "../engine/engine.ts";
import type { Button, Iceblox, Key, Picture } from "../engine/protocol.ts";
import type { IcebloxSetup } from "../work/schema.ts";

const FRAMES_PER_SECOND = 60;
const MOST_FRAMES_AT_ONCE = 15;

const engine = new Engine<Iceblox>("games");

export const picture = signal<Picture>();
export const task = signal<{ domain: string; problem: string }>();
export const failure = signal<string>();
export const isPaused = signal(true);

let played: IcebloxSetup | undefined;
let held: Key[] = [];
let pressed: Button[] = [];
let owedFrames = 0;

const planOf = (shown?: Picture) => shown?.plan.map(({ text }) => text).join();

function ask(request: Iceblox["request"]) {
  void engine.ask(request, (event) => {
    if (isFailure(event)) {
      failure.value = describe(event);
    } else if (event.type === "task") {
      task.value = event;
    } else {
      if (request.type === "open" || planOf(event) !== planOf(picture.peek())) ask({ game: "iceblox", type: "task" });
      picture.value = event;
    }
  });
}

export function open(setup: IcebloxSetup) {
  if (setup === played) return;
  played = setup;
  if (engine.isBusy) engine.stop();
  isPaused.value = true;
  pressed = [];
  picture.value = task.value = failure.value = undefined;
  ask({ game: "iceblox", type: "open", ...setup });
}

export function press(button: Button) {
  isPaused.value = false;
  pressed.push(button);
}

export function hold(key: Key) {
  held = [...held.filter((other) => other !== key), key];
  press(key);
}

/** Without a key, all of them. */
export function release(key?: Key) {
  held = key ? held.filter((other) => other !== key) : [];
}

export function letPass(seconds: number) {
  if (isPaused.peek() || failure.peek() || !picture.peek()) return;
  owedFrames = Math.min(MOST_FRAMES_AT_ONCE, owedFrames + seconds * FRAMES_PER_SECOND);
  const frames = Math.round(owedFrames);
  if (engine.isBusy || frames < 1) return;
  owedFrames -= frames;
  ask({ game: "iceblox", type: "advance", frames, held: held.at(-1) ?? "none", pressed: pressed.splice(0) });
}
