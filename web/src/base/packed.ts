// Unpacks the large parts of the page's own file, which are compressed with xz and written in Base85.

import { XzReadableStream } from "xz-decompress";

import { fromBase85 } from "./base85";

export function unpacked(text: string): Promise<ArrayBuffer> {
  // WebKit does not let the worker of a page from a file read a Blob, so the stream is made by hand.
  const start = (stream: ReadableStreamDefaultController<Uint8Array>): void => {
    stream.enqueue(new Uint8Array(fromBase85(text)));
    stream.close();
  };
  return new Response(new XzReadableStream(new ReadableStream({ start }))).arrayBuffer();
}
