/** @import { Boot } from "./types.js" */

/**
 * An element that the page's template is known to hold.
 * @param {string} id
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Writing the same text again would make a live region repeat itself.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Calls a handler for each click on an element with `data-action="name"`.
 * @param {Record<string, (button: HTMLElement, event: MouseEvent) => unknown>} handlers
 */
export function onActions(handlers) {
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-action]");
    if (button instanceof HTMLElement) handlers[button.dataset.action ?? ""]?.(button, event);
  });
}

/** The second half of a double click never presses a button that the first half put there. */
export function ignoreStrayClicks() {
  /** @type {Element | null} */
  let first = null;
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail < 2) first = button;
    else if (button && button !== first) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", onClick, { capture: true });
}

/** @returns {Boot} */
export const readBoot = () => JSON.parse(byId("boot").textContent ?? "");

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
