// Carries what was typed, ticked, chosen and unfolded over a reload of the page.

const KEY = "alehouse.draft";
const FIELDS = "form :is(input:not([type=hidden], [readonly]), select), details:not(.language-menu)";

/**
 * @typedef {{ name: string, type: string, bytes: string }} KeptFile
 * @typedef {string | boolean | KeptFile[]} Entry
 */

/** Each under a key that is the same in every language. @returns {[string, Element][]} */
function fields() {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return [...document.querySelectorAll(FIELDS)].map((field) => {
    const kind = [field.closest("[id]")?.id, field.tagName, field.getAttribute("name")].join(" ");
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return [`${kind} ${seen.get(kind)}`, field];
  });
}

/** @type {(file: File) => Promise<KeptFile>} */
async function pack(file) {
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return { name: file.name, type: file.type, bytes: bytes.join("") };
}

/** @param {KeptFile[]} files */
function unpack(files) {
  const transfer = new DataTransfer();
  for (const { name, type, bytes } of files) {
    transfer.items.add(new File([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], name, { type }));
  }
  return transfer.files;
}

/** @type {(field: Element) => string | boolean} */
function read(field) {
  if (field instanceof HTMLDetailsElement) return field.open;
  const input = /** @type {HTMLInputElement} */ (field);
  return ["checkbox", "radio"].includes(input.type) ? input.checked : input.value;
}

/** @type {(field: Element, entry: Entry) => void} */
function write(field, entry) {
  const input = /** @type {HTMLInputElement} */ (field);
  if (Array.isArray(entry)) input.files = unpack(entry);
  else if (typeof entry === "string") input.value = entry;
  else if (field instanceof HTMLDetailsElement) field.open = entry;
  else input.checked = entry;
}

export async function keepDraft() {
  /** @type {Record<string, Entry>} */
  const entries = {};
  /** @type {[string, File[]][]} */
  const uploads = [];
  for (const [key, field] of fields()) {
    if (field instanceof HTMLInputElement && field.files) uploads.push([key, [...field.files]]);
    else entries[key] = read(field);
  }
  const store = () => sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, entries }));
  try {
    store(); // first without the files, which may be too large or have changed
    for (const [key, files] of uploads) entries[key] = await Promise.all(files.map(pack));
    store();
  } catch {
    // Where storage is refused or full, the page goes without.
  }
}

/** @returns {Record<string, Entry> | null} */
function takeDraft() {
  try {
    const draft = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    return draft?.path === location.pathname ? draft.entries : null;
  } catch {
    return null;
  }
}

export function restoreDraft() {
  const entries = takeDraft();
  if (!entries) return;
  const fill = () => {
    for (const [key, field] of fields()) {
      if (key in entries) write(field, entries[key]);
      delete entries[key];
    }
  };
  fill();
  // A lobby is drawn later. Once the visitor acts, any form that comes is a new one.
  const watcher = new MutationObserver(fill);
  watcher.observe(document.body, { childList: true, subtree: true });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => watcher.disconnect(), { once: true });
}
