// The module gives the verdicts of the native command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { loadPlanner, PROGRAM } from "../scripts/planner.ts";
import { ROOT } from "../scripts/site.ts";
import { DEFAULT_OPTIONS, type Options } from "../src/work/schema.ts";

const ask = await loadPlanner();
const CASES = `${ROOT}/../shared/pddl/cases`;

function natively(words: string[]) {
  const { status, stdout, stderr } = spawnSync(PROGRAM, [...words, "--json"], { encoding: "utf8" });
  assert.notEqual(status, null, `${PROGRAM} did not run`);
  const place = /^\S*(domain|problem|plan)\.\w+:(\d+):\d+: error/m.exec(stderr);
  if (place) return { verdict: `mistake in the ${place[1] ?? ""} at ${place[2] ?? ""}`, metric: null };
  const json = JSON.parse(stdout) as { status?: string; valid?: boolean; metric: number | null };
  return { verdict: json.status ?? (json.valid ? "valid" : "invalid"), metric: json.metric };
}

async function inModule(request: Parameters<typeof ask>[0]) {
  const events = await ask(request);
  const last = events.at(-1);
  if (last?.type === "mistake") return { verdict: `mistake in ${last.file} at ${last.line}`, metric: null };
  if (last?.type === "verdict") return { verdict: last.valid ? "valid" : "invalid", metric: last.metric };
  assert.equal(last?.type, "result");
  const best = events.findLast((event) => event.type === "plan");
  return { verdict: last.status, metric: best?.metric ?? null };
}

function assertSame(ours: ReturnType<typeof natively>, theirs: typeof ours, isMetricFixed: boolean) {
  assert.equal(ours.verdict, theirs.verdict);
  if (isMetricFixed)
    assert.ok(
      Math.abs((ours.metric ?? 0) - (theirs.metric ?? 0)) <= 1e-6 * Math.abs(theirs.metric ?? 0),
      `${String(ours.metric)} is not ${String(theirs.metric)}`,
    );
}

async function compare(folder: string) {
  const read = (name: string) => readFileSync(`${folder}/${name}`, "utf8");
  const {
    command,
    delta = 1,
    flags = [],
  } = JSON.parse(read("expect.json")) as { command: string; delta?: number; flags?: string[] };
  // The page has no choice of search and no alternative plans, so neither side gets those flags.
  const shared = flags.filter((flag) => flag === "--optimal" || flag === "--lenient");
  const options: Options = {
    ...DEFAULT_OPTIONS,
    timeout: 600,
    delta,
    aim: shared.includes("--optimal") ? "optimal" : "good",
    lenient: shared.includes("--lenient"),
  };
  const model = { domain: read("domain.pddl"), problem: read("problem.pddl"), options };
  const files = [`${folder}/domain.pddl`, `${folder}/problem.pddl`];
  if (command === "plan") {
    const ours = await inModule({ type: "plan", ...model });
    assertSame(
      ours,
      natively(["plan", ...files, "--threads=1", `--delta=${delta}`, ...shared]),
      options.aim === "optimal",
    );
  }
  for (const name of ["plan.txt", "reference.plan"].filter((each) => existsSync(`${folder}/${each}`))) {
    const theirs = natively(["validate", ...files, `${folder}/${name}`, ...(options.lenient ? ["--lenient"] : [])]);
    assertSame(await inModule({ type: "validate", plan: read(name), ...model }), theirs, true);
  }
}

test("the conformance cases", { skip: !existsSync(CASES) && `${CASES} is missing` }, async (context) => {
  const names = readdirSync(CASES).filter((name) => existsSync(`${CASES}/${name}/expect.json`));
  assert.ok(names.length > 0);
  for (const name of names) await context.test(name, () => compare(`${CASES}/${name}`));
});
