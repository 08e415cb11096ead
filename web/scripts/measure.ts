// What benchmarks/playground runs.

import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { DEFAULT_OPTIONS } from "../src/work/schema.ts";
import { launch } from "./browser.ts";
import { loadPlanner, PROGRAM } from "./planner.ts";
import { serve, SITE } from "./site.ts";

const VISITS = 3;
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
const megabytes = (names: string[]) =>
  (names.reduce((sum, name) => sum + statSync(`${SITE}/${name}.gz`).size, 0) / 1e6).toFixed(2);

/** Each visit is a new user's, with an empty cache. */
async function measureVisits() {
  const { server, url } = await serve(0);
  const browser = await launch();
  const loaded = new Set(["index.html", "planner.mjs", "worker.js"]);
  const system = await browser.newBrowserCDPSession();
  const cpuSoFar = async () =>
    (await system.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const seconds: number[] = [];
  const cpuSeconds: number[] = [];
  for (let visit = 0; visit < VISITS; ++visit) {
    const page = await browser.newPage();
    page.on("request", (request) => request.url() !== url && loaded.add(request.url().slice(url.length)));
    const before = await cpuSoFar();
    await page.goto(url, { waitUntil: "commit" });
    const drawn = await page.waitForFunction(() => document.querySelector(".bar") && performance.now(), null, {
      polling: 20,
    });
    seconds.push(Number(await drawn.jsonValue()) / 1000);
    cpuSeconds.push((await cpuSoFar()) - before);
    await page.close();
  }
  await browser.close();
  server.close();
  console.log(
    `First plan drawn after ${median(seconds).toFixed(2)} s, with ${median(cpuSeconds).toFixed(2)} s of CPU in all of the browser's processes`,
  );
  console.log(
    `Download with gzip: ${megabytes([...loaded])} MB, and ${megabytes(["games.wasm", "games.mjs"])} MB more for the games\n`,
  );
}

/** CPU time of the thread that plans. The engine compiles hot code on others, so the first run is the slower. */
async function measureSpeed(tasks: string[]) {
  const ask = await loadPlanner();
  console.log(
    "| Problem | States, native and module | Native, s | Module, first run, s | Second run, s | Speed |\n|---|---|---|---|---|---|",
  );
  for (const task of tasks) {
    const files = task.split(",");
    const [domain = "", problem = ""] = files.map((path) => readFileSync(path, "utf8"));
    const native = spawnSync(
      "bash",
      ["-c", 'TIMEFORMAT="%U %S"; time "$@" 2>/dev/null', "-", PROGRAM, "plan", ...files, "--threads=1", "--json"],
      { encoding: "utf8" },
    );
    const nativeSeconds = native.stderr.split(" ").reduce((sum, part) => sum + Number(part), 0);
    const run = async () => {
      const before = process.threadCpuUsage();
      const result = (await ask({ type: "plan", domain, problem, options: { ...DEFAULT_OPTIONS, timeout: 600 } })).at(
        -1,
      );
      const { user, system } = process.threadCpuUsage(before);
      if (result?.type !== "result" || result.status !== "solved") throw new Error(`${task} was not solved`);
      return { states: result.states, seconds: (user + system) / 1e6 };
    };
    const { states, seconds: first } = await run();
    const { seconds: second } = await run();
    const { stored } = JSON.parse(native.stdout) as { stored: number };
    const figures = [nativeSeconds, first, second, nativeSeconds / second].map((each) => each.toFixed(2));
    console.log(`| ${[files[1], `${stored}, ${states}`, ...figures].join(" | ")} |`);
  }
}

if (process.argv.length > 2) await measureSpeed(process.argv.slice(2));
else await measureVisits();
