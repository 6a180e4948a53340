// What this browser remembers. Where storage is refused, it lasts as long as the page.

const unsaved = new Map();

export function recall(key, otherwise = null) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`alehouse.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`alehouse.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

/** What every pause is multiplied by: 1 as the board asks, 0 for none. */
export const pace = () => recall("pace", 1);
