import { Refusal } from "./api.js";
import { byId, element, setText } from "./dom.js";
import { gettext } from "./gettext.js";

/** @typedef {Record<string, () => unknown>} Choices Buttons, by their labels. */

/** One line of text with its buttons, which never stands in the way of play. */
class Notice {
  #timer = 0;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  /**
   * @param {string} text
   * @param {Choices} [choices]
   * @param {number} [seconds] Without it, the notice stays.
   */
  show(text, choices = {}, seconds = 0) {
    clearTimeout(this.#timer);
    if (seconds) this.#timer = setTimeout(() => this.clear(), seconds * 1000);
    const box = byId(this.id);
    if (!seconds && box.textContent === text + Object.keys(choices).join("")) return;
    const buttons = Object.entries(choices).map(([label, onclick]) =>
      element("button", { type: "button", onclick }, label),
    );
    this.#fill(element("span", {}, text), ...buttons);
  }

  clear() {
    this.#fill();
  }

  /**
   * A question takes the keyboard's focus, and puts it on the safe answer.
   * @param {string} question
   * @param {string} answer
   * @param {() => void} act
   */
  ask(question, answer, act) {
    this.show(question, { [answer]: act, [gettext("Cancel")]: () => this.clear() }, 10);
    /** @type {HTMLElement} */ (byId(this.id).lastChild).focus();
  }

  /** @param {Node[]} children */
  #fill(...children) {
    const box = byId(this.id);
    const hadFocus = box.contains(document.activeElement);
    box.replaceChildren(...children);
    if (hadFocus) dispatchEvent(new Event("focusdropped"));
  }
}

/** A brief message, such as why a move was refused. */
export const toast = new Notice("toast");
/** An offer to the player, which stays until the game changes. */
export const offer = new Notice("offer");
/** Why the player's moves have not reached the server, or what became of them. */
export const trouble = new Notice("trouble");

/** @param {string} text For screen readers alone. */
export const announce = (text) => setText(byId("announcer"), text);

/**
 * Waits for a request, and tells the player if it was refused.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export async function reporting(work) {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast.show(error.message, {}, 6);
  }
}
