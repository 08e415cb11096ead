// Serves the built site, on the port that is given or else on 8000 or any that is free.

import { serve } from "./site.ts";

const port = process.argv[2];
try {
  if (port !== undefined && !/^\d+$/.test(port)) throw new Error(`'${port}' is not the number of a port`);
  const { url } = await (port ? serve(Number(port)) : serve(8000).catch(() => serve(0)));
  console.log(`The playground is at ${url} (Ctrl-C stops it)`);
} catch (error) {
  console.error(`The playground cannot be served: ${(error as Error).message}`);
  process.exitCode = 2;
}
