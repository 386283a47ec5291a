// Small helpers with no home of their own.

export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** A value kept on this device. Where storage is forbidden, it lasts until the page closes. */
export function remembered(name) {
  let value = null;
  try {
    value = localStorage.getItem(`rinkside-${name}`);
  } catch {
    // Start with nothing.
  }
  return {
    get: () => value,
    set(next) {
      value = next;
      try {
        localStorage.setItem(`rinkside-${name}`, next);
      } catch {
        // It is still held above.
      }
    },
  };
}
