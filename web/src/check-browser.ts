// Runs before the rest has loaded, and marks the document with whether this browser can run the engine. If it cannot,
// the styles reveal a message.

/** The smallest module with a SIMD instruction: one function, which makes a vector and drops it. */
const SIMD_MODULE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11,
];

function canRunEngine(): boolean {
  try {
    return (
      WebAssembly.validate(new Uint8Array(SIMD_MODULE)) &&
      typeof Worker === "function" &&
      "findLast" in [] &&
      "showModal" in document.createElement("dialog")
    );
  } catch {
    return false;
  }
}

document.documentElement.className = canRunEngine() ? "able" : "unable";
