// The page's elements, and what the browser remembers between visits.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id */
export const field = (id) => find(id, HTMLInputElement);

/** A browser may forbid storage. The game then works until the page is closed. */
const fallback = /** @type {Map<string, string>} */ (new Map());

/** @param {string} name */
export function recall(name) {
  try {
    return fallback.get(name) ?? localStorage.getItem(`tickdelve-${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`tickdelve-${name}`, value);
  } catch {
    fallback.set(name, value);
  }
}
