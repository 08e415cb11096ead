// A module in a worker of its own, so that the page never waits for it and can end it at any time.

import type { Failure } from "./protocol.ts";

type ModuleName = "planner" | "games";

const compiled = new Map<ModuleName, Promise<WebAssembly.Module>>();

async function download(name: ModuleName) {
  const response = await fetch(`${name}.wasm`);
  if (!response.ok) throw new Error(`${name}.wasm could not be loaded (${response.status})`);
  // Streaming is refused if the server does not know the type.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

function compile(name: ModuleName) {
  const module = compiled.get(name) ?? download(name);
  compiled.set(name, module);
  module.catch(() => compiled.delete(name));
  return module;
}

export class Engine<Protocol extends { request: unknown; event: { type: string } }> {
  readonly #name: ModuleName;
  #running: { worker: Worker; loaded: Promise<void> } | undefined;
  #waiting: { listener: (event: Protocol["event"] | Failure) => void; end: (isComplete: boolean) => void }[] = [];

  constructor(name: ModuleName) {
    this.#name = name;
  }

  get isBusy() {
    return this.#waiting.length > 0;
  }

  /** Requests are answered in order. The result is false if the worker was ended first. */
  ask(request: Protocol["request"], listener: (event: Protocol["event"] | Failure) => void): Promise<boolean> {
    const { worker, loaded } = this.start();
    void loaded.then(() => worker.postMessage(JSON.stringify(request)));
    return new Promise((end) => this.#waiting.push({ listener, end }));
  }

  /** Frees all its memory. The next request starts a fresh worker. */
  stop() {
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const { end } of this.#waiting.splice(0)) end(false);
  }

  start() {
    if (this.#running) return this.#running;
    const worker = new Worker("worker.js", { type: "module" });
    const receive = (event: Protocol["event"] | Failure | null) => {
      if (this.#running?.worker !== worker) return;
      if (event) this.#waiting[0]?.listener(event);
      else this.#waiting.shift()?.end(true);
      if (event?.type === "crash") this.stop();
    };
    worker.onmessage = ({ data }: MessageEvent<string | null>) =>
      receive(data === null ? null : (JSON.parse(data) as Protocol["event"]));
    worker.onerror = () => receive({ type: "crash", message: "its worker could not run" });
    const glue = new URL(`${this.#name}.mjs`, location.href).href;
    const loaded = compile(this.#name).then(
      (module) => worker.postMessage({ glue, module }),
      (error: unknown) => receive({ type: "crash", message: error instanceof Error ? error.message : String(error) }),
    );
    return (this.#running = { worker, loaded });
  }
}

export function isFailure(event: { type: string }): event is Failure {
  return event.type === "mistake" || event.type === "limit" || event.type === "crash";
}

export function describe(failure: Failure): string {
  if (failure.type === "crash") return `skua stopped unexpectedly: ${failure.message}. Your work is unchanged.`;
  if (failure.type === "limit") return `Out of ${failure.limit}. Your work is unchanged.`;
  return failure.line > 0 ? `Line ${failure.line} of ${failure.file}: ${failure.message}` : failure.message;
}
