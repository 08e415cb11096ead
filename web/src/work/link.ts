// A link holds the work after its #, which a browser never sends to a server.

import { Work } from "./schema.ts";

export const LINK_PREFIX = "#work=";
export const MOST_LINK_LETTERS = 100_000;
const MOST_UNPACKED_BYTES = 4_000_000;

/** Throws if the link would be refused. */
export async function toFragment(work: Work): Promise<string> {
  const whole = new Blob([JSON.stringify(work)]);
  const packed = await new Response(whole.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (letters.length > MOST_LINK_LETTERS || whole.size > MOST_UNPACKED_BYTES || !Work.safeParse(work).success)
    throw new Error("This work is too large for a link. Save the files instead.");
  return LINK_PREFIX + letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws an error that says why a link is refused. */
export async function fromFragment(fragment: string): Promise<Work> {
  const letters = fragment.slice(LINK_PREFIX.length);
  if (letters.length > MOST_LINK_LETTERS)
    throw new Error(`The link was refused: it is longer than ${MOST_LINK_LETTERS.toLocaleString("en")} characters.`);
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      bytes += chunk.length;
      if (bytes > MOST_UNPACKED_BYTES) out.error();
      else out.enqueue(chunk);
    },
  });
  try {
    const packed = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return Work.parse(await new Response(unpacked).json());
  } catch (cause) {
    throw new Error(
      bytes > MOST_UNPACKED_BYTES
        ? `The link was refused: it unpacks to more than ${MOST_UNPACKED_BYTES / 1e6} MB.`
        : "The link is cut short, damaged or from a later version of the playground.",
      { cause },
    );
  }
}
