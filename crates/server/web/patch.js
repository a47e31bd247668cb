// Applies the patches that `crates/ui-web/src/patch.rs` describes.

/**
 * Whatever a patch leaves alone stays the same object, so that `===` tells what has changed.
 * @param {any} value
 * @param {any} patch
 * @returns {any}
 */
export function patched(value, patch) {
  if (Array.isArray(patch)) return patch[0];
  const { "#": resize, ...members } = patch;
  const copy = Array.isArray(value) ? value.slice(resize?.[0]) : { ...value };
  if (resize) copy.length = resize[1];
  for (const [key, change] of Object.entries(members)) {
    copy[key] = patched(copy[key], change);
  }
  return copy;
}
