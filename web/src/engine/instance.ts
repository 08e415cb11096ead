// A module of web/engine, running on the calling thread.

export type Handle = (request: string, listener: (event: string) => void) => void;

interface Glue {
  default: (settings: {
    instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void;
  }) => Promise<{ handle: Handle }>;
}

/** `glue` is the address of the JavaScript that Emscripten wrote for the module. */
export async function instantiate(glue: string, module: WebAssembly.Module): Promise<Handle> {
  const { default: start } = (await import(glue)) as Glue;
  return new Promise((resolve, reject) => {
    start({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
    }).then(({ handle }) => resolve(handle), reject);
  });
}
