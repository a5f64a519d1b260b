// Users' words only ever reach the page through textContent and attributes.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Node[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A dialog that its Close button, and a click beside it, both close.
 * @param {string} id
 */
export function dialog(id) {
  const found = /** @type {HTMLDialogElement} */ (element(id));
  found.querySelector(".close")?.addEventListener("click", () => found.close());
  found.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = found.getBoundingClientRect();
    if (target === found && (x < left || x > right || y < top || y > bottom)) found.close();
  });
  return found;
}

/** A browser may read the file some time after the click. */
const KEEP_FILE_MS = 60_000;

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
