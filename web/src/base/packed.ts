// The large parts of the page's own file. They are packed with xz, and written in Base85.

import { XzReadableStream } from "xz-decompress";

import { fromBase85 } from "./base85";

export function unpacked(text: string): Promise<ArrayBuffer> {
  return new Response(new XzReadableStream(new Blob([fromBase85(text)]).stream())).arrayBuffer();
}
