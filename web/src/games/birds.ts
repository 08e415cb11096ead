// A game of Angry Birds. The worker runs ahead, and its frames wait on a reel to be shown at the game's pace.

import { computed, signal } from "@preact/signals";
import powderStore from "../../../levels/demo/powder-store.xml";
import skyIsland from "../../../levels/demo/sky-island.xml";
import watchtower from "../../../levels/demo/watchtower.xml";
import { describe, Engine, isFailure } from "../engine/engine.ts";
import type { Birds, Decision, Frame, Level, Point } from "../engine/protocol.ts";
import type { Shot, Work } from "../work/schema.ts";
import { change, work } from "../work/store.ts";

export const LEVELS = { Watchtower: watchtower, "Powder store": powderStore, "Sky island": skyIsland };
const PAUSE_ON_DECISION_S = 0.9;
const BLAST_FRAMES = 16;

const engine = new Engine<Birds>("games");

export const levelText = computed(() => work.value.birds.level ?? watchtower);
export const level = signal<Level>();
export const frame = signal<Frame>();
export const shapes = new Map<number, string>();
export const phase = signal<"loading" | "aiming" | "flying" | "thinking" | "watching" | "over">("loading");
export const failure = signal<string>();
export const aim = signal({ angle: 30, power: 1 });
export const aimPath = signal<Point[]>([]);
export const trail = signal<Point[]>([]);
export const blasts = signal<{ x: number; y: number; radius: number; age: number }[]>([]);
export const agent = signal<"skua" | "hydra">("skua");
export const decisions = signal<Decision[]>([]);

let reel: (Frame | Decision)[] = [];
/** Events of an earlier request are dropped. */
let latest: object | undefined;
/** The game that the worker has, as opposed to one that a link or a file has brought since. */
let played: Work["birds"] | undefined;
let owedSeconds = 0;
/** The agent takes over as soon as the level is set up. */
let isAgentDue = false;

function record(shots: Shot[]) {
  played = { ...work.peek().birds, shots };
  change({ birds: played });
}

function fail(cause: string) {
  failure.value = cause;
  isAgentDue = false;
}

function ask(request: Birds["request"], listener: (event: Birds["event"]) => void) {
  const own = (latest = {});
  void engine
    .ask(request, (event) => {
      if (latest !== own) return;
      if (event.type === "frame") for (const [id, svg] of Object.entries(event.shapes)) shapes.set(Number(id), svg);
      if (isFailure(event)) fail(describe(event));
      else listener(event);
    })
    .then(() => {
      if (latest === own) latest = undefined;
    });
}

function interrupt() {
  if (latest) engine.stop();
  reel = [];
  phase.value = "loading";
  failure.value = undefined;
  trail.value = aimPath.value = blasts.value = [];
}

export function open(game: Work["birds"]) {
  if (game === played) return;
  played = game;
  interrupt();
  if (game.shots.length === 0) decisions.value = [];
  level.value = frame.value = undefined;
  ask({ game: "birds", type: "open", level: levelText.peek(), shots: game.shots }, (event) => {
    if (event.type === "level") level.value = event;
    if (event.type !== "frame") return;
    frame.value = event;
    settle();
    if (isAgentDue && phase.peek() === "aiming") handOver();
    isAgentDue = false;
  });
}

export function choose(text: string | null) {
  change({ birds: { level: text, shots: [] } });
}

export function generate(size: number, difficulty: number) {
  interrupt();
  const seed = Math.floor(Math.random() * 2 ** 32);
  ask({ game: "birds", type: "generate", size, difficulty, seed }, (event) => {
    latest = undefined;
    if (event.type === "generated") choose(event.text);
  });
}

const aimed = (): Shot => ({ ...aim.peek(), tap: null });

function settle() {
  phase.value = frame.peek()?.isOver ? "over" : "aiming";
  setAim({});
}

export function setAim({ angle = aim.peek().angle, power = aim.peek().power }) {
  aim.value = { angle: Math.max(-90, Math.min(90, angle)), power: Math.max(0.1, Math.min(1, power)) };
  if (phase.peek() !== "aiming") return;
  void engine.ask({ game: "birds", type: "aim", shot: aimed() }, (event) => {
    if (event.type === "aim") aimPath.value = event.path;
  });
}

function fly(shot: Shot, again: boolean) {
  const { shots } = work.peek().birds;
  record([...(again ? shots.slice(0, -1) : shots), shot]);
  reel = [];
  ask({ game: "birds", type: "shoot", shot, again }, (event) => {
    if (event.type === "frame" && event.sinceRelease > (shot.tap ?? 0)) reel.push(event);
  });
}

/** Lets the bird go, or taps it in flight. */
export function act() {
  const shot = work.peek().birds.shots.at(-1);
  const now = frame.peek();
  if (phase.peek() === "aiming") {
    phase.value = "flying";
    trail.value = [];
    if (now) frame.value = { ...now, sinceRelease: 0 };
    fly(aimed(), false);
  } else if (phase.peek() === "flying" && shot?.tap === null && now?.sinceRelease) {
    fly({ ...shot, tap: now.sinceRelease }, true);
  }
}

/** A level that is over starts again. */
export function handOver() {
  if (phase.peek() !== "aiming") {
    isAgentDue = true;
    if (phase.peek() === "over") choose(work.peek().birds.level);
    return;
  }
  phase.value = "thinking";
  ask({ game: "birds", type: "agent", agent: agent.peek() }, (event) => {
    if (event.type === "frame" || event.type === "decision") reel.push(event);
  });
}

/** The shot that is in the air still counts. */
export function takeBack() {
  change({ birds: { ...work.peek().birds } });
}

function show(item: Frame | Decision) {
  if (item.type === "decision") {
    decisions.value = [...decisions.peek(), item];
    record([...work.peek().birds.shots, item.shot]);
    aim.value = { angle: item.shot.angle, power: item.shot.power };
    trail.value = [];
    phase.value = "watching";
    owedSeconds = -PAUSE_ON_DECISION_S;
    return;
  }
  frame.value = item;
  if (item.flier) trail.value = [...trail.peek(), item.flier];
  blasts.value = [
    ...blasts
      .peek()
      .map((blast) => ({ ...blast, age: blast.age + 1 / BLAST_FRAMES }))
      .filter(({ age }) => age < 1),
    ...item.blasts.map(([x, y, radius]) => ({ x, y, radius, age: 0 })),
  ];
}

export function letPass(seconds: number) {
  if (!["flying", "thinking", "watching"].includes(phase.peek())) return;
  const step = level.peek()?.stepSeconds ?? 1;
  for (owedSeconds += seconds; owedSeconds >= step; owedSeconds -= step) {
    const item = reel.shift();
    if (item) {
      show(item);
      continue;
    }
    owedSeconds = 0;
    if (latest && phase.peek() === "watching") phase.value = "thinking";
    if (latest) return;
    blasts.value = [];
    settle();
    return;
  }
}
