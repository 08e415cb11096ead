// What the page asks of the modules in web/engine, and what they answer.

import type { IcebloxSetup, Options, Shot } from "../work/schema.ts";

export interface Mistake {
  type: "mistake";
  message: string;
  /** "the domain", "the problem", "the plan", "the level", the name of a CSV file, or empty. */
  file: string;
  line: number;
  column: number;
}
/** Any request may end in one of these. */
export type Failure = Mistake | { type: "limit"; limit: "memory" | "time" } | { type: "crash"; message: string };

export interface DataOptions {
  tables: { function: string; file: string; linear: boolean; text: string }[];
  data: { name: string; file: string; symmetric: boolean; text: string }[];
  defaults: Record<string, number>;
}
export interface Model {
  domain: string;
  problem: string;
  options: Options & Partial<DataOptions>;
}
export interface Nearness {
  bound: number | null;
  gap: number | null;
}
export interface Found extends Nearness {
  type: "plan";
  text: string;
  metric: number | null;
  optimality: string;
}
export interface Closest {
  text: string;
  misses: string[];
  explanation: string;
}
export interface Result {
  type: "result";
  status: "solved" | "unsolvable" | "exhausted" | "timeout" | "memory";
  states: number;
  reason: string;
  unproved: string[];
  unreached: string[];
  valueless: string[];
  closest: Closest | null;
}
export interface Searching {
  request: Model & { type: "plan" };
  event:
    | Found
    | Result
    | (Nearness & { type: "bound" })
    | { type: "progress"; states: number }
    | { type: "closest"; closest: Closest | null };
}

export interface Step {
  time: number;
  duration: number;
  action: string;
  objects: string[];
  text: string;
}
/** Straight lines join the points. A jump is two points at one time, and null is no value. */
export interface Fluent {
  name: string;
  times: number[];
  values: (number | null)[];
}
export interface Fact {
  name: string;
  initially: boolean;
  flips: number[];
}
export interface Happening {
  time: number;
  name: string;
  kind: "event" | "timed";
}
export interface Verdict {
  type: "verdict";
  valid: boolean;
  /** When the plan ends, or when it fails. */
  time: number;
  hasTime: boolean;
  metric: number | null;
  violated: string;
  reason: string;
  explanation: string;
  failedStep: number | null;
  causeTime: number | null;
  steps: Step[];
  course: { fluents: Fluent[]; facts: Fact[]; happenings: Happening[] };
}
export interface Checking {
  request: Model & { type: "validate"; plan: string };
  event: Verdict;
}

export interface Editing {
  request: { type: "message"; message: string } | { type: "idle" };
  event: { type: "message"; message: string };
}

export type Point = [x: number, y: number];
export interface Level {
  type: "level";
  stage: string;
  view: [x: number, y: number, width: number, height: number];
  rules: string;
  stepSeconds: number;
  birds: string[];
}
export interface Frame {
  type: "frame";
  sinceRelease: number;
  score: number;
  pigs: number;
  birds: number;
  isOver: boolean;
  /** SVG for the things that are new. */
  shapes: Record<string, string>;
  things: [id: number, x: number, y: number, degrees: number, health: number][];
  blasts: [x: number, y: number, radius: number][];
  flier: Point | null;
}
export interface Decision {
  type: "decision";
  shot: Shot;
  reason: string;
  plan: string;
  domain: string;
  problem: string;
  predicted: Point[];
  others: Point[][];
}
export interface Birds {
  request: { game: "birds" } & (
    | { type: "generate"; size: number; difficulty: number; seed: number }
    | { type: "open"; level: string; shots: Shot[] }
    | { type: "aim"; shot: Shot }
    | { type: "shoot"; shot: Shot; again: boolean }
    | { type: "agent"; agent: string }
  );
  event: Level | Frame | Decision | { type: "generated"; text: string } | { type: "aim"; path: Point[] };
}

export type Key = "up" | "down" | "left" | "right" | "push";
export type Button = Key | "planner" | "again";
export interface Mover {
  x: number;
  y: number;
  facing: Point;
}
export interface Picture {
  type: "picture";
  size: Point;
  /** The ground is 1 for rock, 2 for ice, 3 for a coin in ice and 4 for a coin. */
  tiles: [x: number, y: number, ground: number, cracked: number][];
  penguin: Mover;
  flames: Mover[];
  blocks: (Mover & { ground: number })[];
  path: Point[];
  /** The lines of each step of the planner's latest plan. */
  plan: { text: string; isDone: boolean }[];
  isCaught: boolean;
  isOver: boolean;
  isPlanner: boolean;
  stage: number;
  score: number;
  coinsLeft: number;
  lives: number;
  message: string;
}
export interface Iceblox {
  request: { game: "iceblox" } & (
    | (IcebloxSetup & { type: "open" })
    | { type: "advance"; frames: number; held: Key | "none"; pressed: Button[] }
    | { type: "task" }
  );
  event: Picture | { type: "task"; domain: string; problem: string };
}
