import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import sirv from "sirv";

export const ROOT = resolve(import.meta.dirname, "../..");
export const SITE = `${ROOT}/build/playground`;

/** On the loopback address alone. Port 0 is any free one. */
export async function serve(port: number) {
  const server = createServer(sirv(SITE, { dev: true, etag: true, gzip: true })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
