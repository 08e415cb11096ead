// Joins the page and the modules in build/playground, with a compressed copy of each file for servers that use one.

import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { ROOT, SITE } from "./site.ts";

rmSync(SITE, { recursive: true, force: true });
await build({
  absWorkingDir: `${ROOT}/web/src`,
  entryPoints: ["main.tsx", "engine/worker.ts", "style.css", "index.html", "icon.svg"],
  entryNames: "[name]",
  outdir: SITE,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2023",
  loader: {
    ".pddl": "text",
    ".plan": "text",
    ".xml": "text",
    ".txt": "text",
    ".csv": "text",
    ".html": "copy",
    ".svg": "copy",
    ".woff2": "file",
  },
  logLevel: "warning",
});
for (const name of ["planner.wasm", "planner.mjs", "games.wasm", "games.mjs"])
  copyFileSync(`${ROOT}/build/web/engine/${name}`, `${SITE}/${name}`);
for (const name of readdirSync(SITE)) writeFileSync(`${SITE}/${name}.gz`, gzipSync(readFileSync(`${SITE}/${name}`)));
