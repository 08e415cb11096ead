// Gets a module first, and then requests. Each event goes back as JSON, and null ends a request.

import { type Handle, instantiate } from "./instance.ts";

let ready: Promise<Handle> | undefined;

async function answer(request: string) {
  try {
    (await ready)?.(request, (event) => postMessage(event));
  } catch (error) {
    postMessage(JSON.stringify({ type: "crash", message: error instanceof Error ? error.message : "it was aborted" }));
  }
  postMessage(null);
}

onmessage = ({ data }: MessageEvent<string | { glue: string; module: WebAssembly.Module }>) => {
  if (typeof data === "string") void answer(data);
  else ready = instantiate(data.glue, data.module);
};
