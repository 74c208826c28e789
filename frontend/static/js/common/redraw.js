/**
 * Gives a live part of a page new children. Keyboard focus goes to the one with the same
 * `data-key` or address, or else stays in the part.
 * @param {HTMLElement} part
 * @param {Node[]} children
 */
export function redraw(part, children) {
  const old = [...part.childNodes];
  if (old.length === children.length && old.every((node, at) => node.isEqualNode(children[at])))
    return;
  const focused = document.activeElement;
  const hadFocus = focused && focused !== part && part.contains(focused);
  part.replaceChildren(...children);
  if (!hadFocus) return;
  const controls = /** @type {HTMLElement[]} */ ([...part.querySelectorAll("a, button")]);
  const heir = controls.find((control) => keyOf(control) === keyOf(focused)) ?? part;
  if (heir === part && !part.hasAttribute("tabindex")) part.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/** @param {Element} control */
const keyOf = (control) =>
  control.getAttribute("data-key") ?? control.getAttribute("href") ?? control.textContent;
