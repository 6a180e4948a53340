// The scripts' own sentences, which the page brings in its reader's language.
//
// Each must be listed in http/wording.py, where the catalogues find it.

/** @type {Record<string, string>} */
const translations = JSON.parse(document.getElementById("script-words")?.textContent ?? "{}");

/** @type {(english: string, values?: Record<string, string | number>) => string} */
export const _ = (english, values = {}) =>
  (translations[english] ?? english).replace(/\{(\w+)[^}]*\}/g, (_whole, name) => String(values[name]));
