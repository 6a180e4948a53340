// An owner's files, such as a map: checked and kept as soon as they are chosen, and then drawn.

import { ask, sentence, showRefusal } from "./forms.js";

/** @type {(tag: string, className: string, ...content: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

/** @param {HTMLElement} part */
function manage(part) {
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement} */ (part.querySelector(selector));
  const choice = /** @type {HTMLSelectElement} */ (find("select"));
  const input = /** @type {HTMLInputElement} */ (find("[type=file]"));
  const form = /** @type {HTMLFormElement} */ (choice.form);
  const [said, preview, again, forgetting] = ["#files-said", "#files-preview", "#upload-again", "#forget-files"].map(find);
  const address = part.dataset.address ?? "";
  /** @type {string | null} The choice that is shown. */
  let shown = null;
  let [drawings, sendings] = [0, 0];

  async function showChoice() {
    if (shown === choice.value) return;
    shown = choice.value;
    const [mine, query] = [++drawings, shown ? `?${new URLSearchParams({ own: shown })}` : ""];
    find("#download-files").setAttribute("href", `${address}.zip${query}`);
    Object.assign(forgetting, { hidden: !shown, open: false });
    if (!shown) return preview.replaceChildren();
    preview.replaceChildren(element("p", "muted", preview.dataset.drawing ?? ""));
    const answer = await ask(`${address}/preview${query}`);
    if (mine !== drawings) return;
    if (answer.show) preview.innerHTML = answer.show;
    else preview.replaceChildren(element("p", "notice bad", sentence(answer)));
  }

  /** Files that are still in the field are sent with the form, and count for more than the choice. */
  function dropFiles() {
    sendings++;
    [input.value, again.hidden] = ["", true];
    said.replaceChildren();
  }

  /** @param {string[]} names */
  function offer(names) {
    const chosen = names.includes(choice.value) ? choice.value : "";
    choice.replaceChildren(choice.options[0], ...names.map((name) => new Option(name, name)));
    [choice.value, choice.hidden] = [chosen, !names.length];
  }

  /** @type {(path: string, body: FormData) => Promise<void>} */
  async function send(path, body) {
    const mine = ++sendings;
    const answer = await ask(address + path, body);
    if (answer.names) offer(answer.names);
    if (mine !== sendings) return; // something else has been chosen meanwhile
    if (answer.names || answer.faults) dropFiles();
    if (answer.names) {
      [choice.value, shown] = [answer.chosen ?? "", null];
      choice.dispatchEvent(new Event("input", { bubbles: true }));
      said.replaceChildren(element("p", "good", answer.said ?? ""));
    } else {
      const faults = (answer.faults ?? []).map((fault) => element("li", "", fault));
      said.replaceChildren(element("div", "notice bad", element("b", "", sentence(answer)), element("ul", "", ...faults)));
      again.hidden = !input.value;
    }
    part.scrollIntoView({ block: "start" });
  }

  function upload() {
    if (!input.files?.length) return;
    const body = new FormData();
    for (const file of input.files) body.append(input.name, file);
    again.hidden = true;
    said.replaceChildren(element("p", "muted", said.dataset.checking ?? ""));
    send("", body);
  }

  input.addEventListener("click", dropFiles); // or choosing the same files again would be no change
  input.addEventListener("change", upload);
  again.addEventListener("click", upload);
  find("#forget-files button").addEventListener("click", () => {
    if (!choice.value) return;
    const body = new FormData();
    body.set("own", choice.value);
    send("/forget", body).then(() => forgetting.hidden && find("#download-files").focus());
  });
  form.addEventListener("input", ({ target }) => {
    if (target === choice || target === form) dropFiles();
    showChoice();
  });
  // Nobody should find out at the table that their files were left out.
  form.addEventListener(
    "submit",
    (event) => {
      const faults = said.querySelector("ul:not(:empty, [data-heeded])");
      if (!faults) return;
      event.preventDefault();
      faults.toggleAttribute("data-heeded");
      showRefusal(form, { message: said.dataset.unused, field: input.id });
    },
    { capture: true },
  );
  addEventListener("pageshow", showChoice);
  showChoice();
  upload(); // what a change of language has carried over
}

const part = document.getElementById("files");
if (part) manage(part);
