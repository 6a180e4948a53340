// Text in a bar of fixed height. A long sentence gets smaller type and more lines before it is cut.

const STEPS = 2; // of data-fit, as table.css has them

/** @type {(element: HTMLElement) => boolean} */
const overflows = ({ scrollWidth, clientWidth, scrollHeight, clientHeight }) =>
  scrollWidth > clientWidth || scrollHeight > clientHeight + 3; // descenders stick out a little

/** @param {HTMLElement} element */
function fit(element) {
  for (let step = 0; step <= STEPS; step++) {
    element.dataset.fit = String(step);
    if (!overflows(element)) return;
  }
}

/** From now on, whenever its words or its room change. @param {HTMLElement} element */
function keepFitted(element) {
  let width = 0;
  new MutationObserver(() => fit(element)).observe(element, { childList: true });
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width !== width) requestAnimationFrame(() => fit(element));
    width = contentRect.width;
  }).observe(element.parentElement ?? element);
  document.fonts.ready.then(() => fit(element));
}

for (const text of document.querySelectorAll("#table-headline, #table-prompt, #table-ticker")) {
  keepFitted(/** @type {HTMLElement} */ (text));
}
