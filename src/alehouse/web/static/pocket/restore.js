// Sends a backup as soon as it is chosen.

import { sendInPlace } from "../js/forms.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("restore"));
const input = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));

sendInPlace(form);
input.addEventListener("click", () => (input.value = "")); // or the same file again would be no change
input.addEventListener("change", () => input.value && form.requestSubmit());
