// All that a user makes, as it is stored and as a link holds it.

import * as z from "zod/mini";

export const ROLES = ["domain", "problem", "plan"] as const;
export const PARTS = [...ROLES, "data"] as const;

export const MOST_FILE_BYTES = 2_000_000;
export const MOST_DATA_FILES = 32;
export const MOST_MEMORY_MB = 3000;

const text = z.string().check(z.maxLength(MOST_FILE_BYTES));
const between = (least: number, most: number) => z.number().check(z.gte(least), z.lte(most));

export const RANGES = {
  delta: [1e-6, 1e9],
  epsilon: [1e-6, 1e9],
  timeout: [0.1, 86_400],
  memory: [32, MOST_MEMORY_MB],
} as const;

const Options = z.object({
  aim: z.enum(["good", "first", "anytime", "optimal"]),
  delta: between(...RANGES.delta),
  epsilon: between(...RANGES.epsilon),
  timeout: between(...RANGES.timeout),
  memory: between(...RANGES.memory),
  discrete: z.boolean(),
  lenient: z.boolean(),
});

const Shot = z.object({
  angle: between(-360, 360),
  power: between(0, 1),
  tap: z.nullable(between(0, 60)),
});

const IcebloxSetup = z.object({
  /** Null for random levels. */
  level: z.nullable(text),
  rules: z.enum(["paper", "applet"]),
  seed: z.uint32(),
});

const DataFile = z.object({
  file: text,
  text,
  form: z.enum(["sheet", "symmetric", "steps", "linear"]),
  /** The function or predicate that it gives. A sheet without one names them in its headings. */
  name: text,
});

const Data = z.object({
  files: z.array(DataFile).check(z.maxLength(MOST_DATA_FILES)),
  defaults: z.record(z.string(), z.number()),
});

export const NO_DATA: Data = { files: [], defaults: {} };

const FirstFormat = z.object({
  format: z.literal(1),
  tab: z.enum(["planner", "birds", "iceblox"]),
  domain: text,
  problem: text,
  plan: text,
  options: Options,
  /** Null until a level is chosen. */
  birds: z.object({ level: z.nullable(text), shots: z.array(Shot).check(z.maxLength(100)) }),
  iceblox: IcebloxSetup,
});

const SecondFormat = z.extend(FirstFormat, {
  format: z.literal(2),
  data: Data,
  /** The parts that the user has changed here, and so may have nowhere else. */
  edited: z.array(z.enum(PARTS)).check(z.maxLength(PARTS.length)),
});

export const Work = z.union([
  SecondFormat,
  z.pipe(
    FirstFormat,
    z.transform((old): Work => ({
      ...old,
      format: 2,
      data: NO_DATA,
      edited: [...ROLES],
    })),
  ),
]);

export type Data = z.infer<typeof Data>;
export type DataFile = z.infer<typeof DataFile>;
export type Work = z.infer<typeof SecondFormat>;
export type Options = z.infer<typeof Options>;
export type Shot = z.infer<typeof Shot>;
export type IcebloxSetup = z.infer<typeof IcebloxSetup>;
export type Role = (typeof ROLES)[number];
export type Part = (typeof PARTS)[number];

export const DEFAULT_OPTIONS: Options = {
  aim: "good",
  delta: 1,
  epsilon: 0.001,
  timeout: 60,
  memory: 2000,
  discrete: false,
  lenient: false,
};
