// Four bytes as five letters, which makes the page a sixteenth smaller than Base64 would. No letter is `<`.

const BASE = 85;
const FIRST = "(".charCodeAt(0);
const SKIPPED = "<".charCodeAt(0);
const [BYTES, LETTERS] = [4, 5];

/** The length must be a multiple of four, as that of an xz stream is. */
export function toBase85(bytes: Uint8Array): string {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const codes = new Uint8Array((bytes.length / BYTES) * LETTERS);
  for (let group = 0; group * BYTES < bytes.length; group++) {
    let word = words.getUint32(group * BYTES);
    for (let place = LETTERS - 1; place >= 0; place--, word = Math.floor(word / BASE)) {
      const code = FIRST + (word % BASE);
      codes[group * LETTERS + place] = code < SKIPPED ? code : code + 1;
    }
  }
  return new TextDecoder().decode(codes);
}

export function fromBase85(text: string): ArrayBuffer {
  const words = new DataView(new ArrayBuffer((text.length / LETTERS) * BYTES));
  for (let group = 0; group * LETTERS < text.length; group++) {
    let word = 0;
    for (let place = 0; place < LETTERS; place++) {
      const code = text.charCodeAt(group * LETTERS + place);
      word = word * BASE + (code < SKIPPED ? code : code - 1) - FIRST;
    }
    words.setUint32(group * BYTES, word);
  }
  return words.buffer;
}
