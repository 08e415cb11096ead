// The playground's own planner module, under Node.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { instantiate } from "../src/engine/instance.ts";
import type { Checking, Failure, Searching } from "../src/engine/protocol.ts";
import { ROOT, SITE } from "./site.ts";

/** The native command, to compare with. */
export const PROGRAM = process.env.SKUA_PROGRAM ?? `${ROOT}/build/skua`;

/** Each request gets a fresh instance, as a search does on the page. */
export async function loadPlanner() {
  const module = await WebAssembly.compile(readFileSync(`${SITE}/planner.wasm`));
  return async (request: (Searching | Checking)["request"]) => {
    const handle = await instantiate(pathToFileURL(`${SITE}/planner.mjs`).href, module);
    const events: ((Searching | Checking)["event"] | Failure)[] = [];
    handle(JSON.stringify(request), (event) => events.push(JSON.parse(event) as (typeof events)[number]));
    return events;
  };
}
