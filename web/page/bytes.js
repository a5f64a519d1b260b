// Bytes as text, for the parts of the page's own file.

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** A multiple of three, so that the pieces join, and few enough for a function's arguments. */
const PIECE = 3 * 4096;

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  const piece = (/** @type {unknown} */ _, /** @type {number} */ i) => btoa(String.fromCharCode(...bytes.subarray(i * PIECE, (i + 1) * PIECE)));
  return Array.from({ length: Math.ceil(bytes.length / PIECE) }, piece).join("");
}

/**
 * @param {Uint8Array} bytes
 * @param {string} type
 */
export const asFile = (bytes, type) => new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)], { type });
