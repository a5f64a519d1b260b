// Base85 writes four bytes as five letters, which makes the page a sixteenth smaller than Base64 would. The alphabet
// skips `<`, so the text is safe inside a script element.

const BASE = 85;
const FIRST = "(".charCodeAt(0);
const SKIPPED = "<".charCodeAt(0);
const BYTES = 4;
const LETTERS = 5;

/** Encodes bytes whose length is a multiple of four, as the length of an xz stream always is. */
export function toBase85(bytes: Uint8Array): string {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const codes = new Uint8Array((bytes.length / BYTES) * LETTERS);
  for (let group = 0; group * BYTES < bytes.length; group++) {
    let word = words.getUint32(group * BYTES);
    for (let digit = LETTERS - 1; digit >= 0; digit--) {
      const code = FIRST + (word % BASE);
      codes[group * LETTERS + digit] = code < SKIPPED ? code : code + 1;
      word = Math.floor(word / BASE);
    }
  }
  return new TextDecoder().decode(codes);
}

export function fromBase85(text: string): ArrayBuffer {
  const words = new DataView(new ArrayBuffer((text.length / LETTERS) * BYTES));
  for (let group = 0; group * LETTERS < text.length; group++) {
    let word = 0;
    for (let digit = 0; digit < LETTERS; digit++) {
      const code = text.charCodeAt(group * LETTERS + digit);
      word = word * BASE + (code < SKIPPED ? code : code - 1) - FIRST;
    }
    words.setUint32(group * BYTES, word);
  }
  return words.buffer;
}
