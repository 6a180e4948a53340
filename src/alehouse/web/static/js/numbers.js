// Whole numbers that are typed on a board, in a form with data-entry.
//
//   data-value="87"   on a field with an id: what the table has, which it shows unless it is changed
//   data-most="999"   how far from 0 it may be, and data-wrong what to say if it isn't such a number
//   data-negate="id"  a tap changes that field's sign, as a phone's number pad may have no minus
//
// A field has data-changed while it differs from the table's.

const FIELDS = "[data-entry] input";

/** What a field holds, as a move would have it. @param {HTMLInputElement} field */
function typed(field) {
  const text = field.value.trim().replace(/^[−–]/, "-");
  return /^[-+]?\d+$/.test(text) ? String(Number(text)) : text;
}

/** @param {HTMLInputElement} field */
const changed = (field) => typed(field) !== field.dataset.value;

/** @param {HTMLInputElement} field */
function mark(field) {
  const { most, wrong = "" } = field.dataset;
  const text = typed(field);
  const right = !text || (/^-?\d+$/.test(text) && Math.abs(Number(text)) <= Number(most));
  field.setCustomValidity(right ? "" : wrong);
  field.toggleAttribute("data-changed", changed(field));
}

/** @param {HTMLInputElement} field */
function negate(field) {
  const text = typed(field);
  field.focus();
  field.value = text.startsWith("-") ? text.slice(1) : `-${text}`;
  field.setSelectionRange(field.value.length, field.value.length);
  mark(field);
}

/** @type {(target: unknown) => target is HTMLInputElement} */
const isField = (target) => target instanceof HTMLInputElement && target.matches(FIELDS);

export class Numbers {
  #root;
  /** What the table had for each field when it was last shown. @type {WeakMap<Element, string>} */
  #known = new WeakMap();

  /**
   * @param {HTMLElement} root
   * @param {(move: string, button: HTMLElement) => void} play
   */
  constructor(root, play) {
    this.#root = root;
    root.addEventListener("input", ({ target }) => isField(target) && mark(target));
    root.addEventListener("focusin", ({ target }) => isField(target) && target.select());
    root.addEventListener("click", ({ target }) => {
      const id = target instanceof HTMLElement && target.dataset.negate;
      const field = id && document.getElementById(id);
      if (isField(field)) negate(field);
    });
    root.addEventListener("submit", (event) => {
      const form = event.target;
      if (!(form instanceof HTMLFormElement) || !form.dataset.entry) return;
      event.preventDefault();
      event.stopPropagation(); // the page takes any other form for one of its actions
      const fields = [...form.elements].filter(isField);
      const words = fields.filter(changed).map((field) => `${field.name} ${typed(field) || "none"}`);
      if (!words.length) return fields.find((field) => !field.value)?.focus();
      const button = event.submitter ?? form;
      button.focus({ preventScroll: true }); // which puts a phone's keyboard away
      // What follows from the numbers is drawn above them.
      for (let box = form.parentElement; box && box !== root; box = box.parentElement) box.scrollTop = 0;
      play([form.dataset.entry, ...words].join(" "), button);
    });
  }

  /** Bring the fields into line with a new picture, but for what is still being typed. */
  show() {
    for (const field of [...this.#root.querySelectorAll(FIELDS)].filter(isField)) {
      const [known, value] = [this.#known.get(field) ?? "", field.dataset.value ?? ""];
      if (known !== value && [known, value].includes(typed(field))) {
        field.value = value;
        if (field === document.activeElement) field.select(); // so that typing doesn't add to it
      }
      this.#known.set(field, value);
      mark(field);
    }
  }
}
