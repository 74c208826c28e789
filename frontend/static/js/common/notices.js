/** Every message goes in one box, whole and alone. The rest wait their turn. */
import { Refusal } from "./api.js";
import { byId, element, setText } from "./dom.js";
import { gettext } from "./gettext.js";

/**
 * @typedef {Record<string, () => unknown>} Choices Buttons, by their labels.
 * @typedef {{ text: string, choices: Choices, seconds: number, slot: Slot }} Message
 */

/** @type {Slot[]} The most pressing first. */
const queue = [];
/** @type {Message | null} */
let shown = null;
let timer = 0;

/** The latest message of one kind. */
class Slot {
  /** @type {Message | null} */
  message = null;

  /** @param {string} kind */
  constructor(kind) {
    this.kind = kind;
    queue.push(this);
  }

  /**
   * @param {string} text
   * @param {Choices} [choices]
   * @param {number} [seconds] Counted once it shows. Without it, the message stays until cleared.
   */
  show(text, choices = {}, seconds = 0) {
    const words = (/** @type {Message} */ { text, choices }) => text + Object.keys(choices);
    const message = { text, choices, seconds, slot: this };
    // Drawing it again would take the focus from its buttons, and have it read out again.
    if (!seconds && this.message && words(this.message) === words(message))
      this.message.choices = choices;
    else this.message = message;
    draw();
  }

  clear() {
    this.message = null;
    draw();
  }
}

/** Waits for an answer, or for the player to play on. */
const question = new Slot("question");
/** A passing answer to what the player just did, such as why a move was refused. */
export const toast = new Slot("remark");
/** A passing word on what others have done. */
export const news = new Slot("news");
/** The way back to a hand that a move here would lose. */
export const wayBack = new Slot("way-back");
/** What keeps the player's moves from the server, or what became of them. */
export const trouble = new Slot("trouble");
/** What the game on the table offers as it stands. */
export const offer = new Slot("offer");
/** What admins have told the player. */
export const bulletin = new Slot("bulletin");

function draw() {
  const next = queue.find((slot) => slot.message)?.message ?? null;
  const box = document.getElementById("message");
  if (next === shown || !box) return;
  shown = next;
  clearTimeout(timer);
  const hadFocus = box.contains(document.activeElement);
  box.dataset.kind = next?.slot.kind ?? "";
  box.replaceChildren(...(next ? partsOf(next) : []));
  if (next?.seconds) timer = setTimeout(() => next.slot.clear(), next.seconds * 1000);
  if (hadFocus) dispatchEvent(new Event("focusdropped"));
}

/** @param {Message} message */
const partsOf = (message) => [
  element("span", {}, message.text),
  ...Object.keys(message.choices).map((label) =>
    element("button", { type: "button", onclick: () => message.choices[label]() }, label),
  ),
];

/**
 * Takes the keyboard's focus, and puts it on the safe answer.
 * @param {string} text
 * @param {string} answer
 * @param {() => void} act
 */
export function ask(text, answer, act) {
  const agree = () => {
    moveOn();
    act();
  };
  question.show(text, { [answer]: agree, [gettext("Cancel")]: moveOn });
  toast.clear();
  /** @type {HTMLElement} */ (byId("message").lastChild).focus();
}

/** The player has done something else, which makes a question or a remark out of date. */
export function moveOn() {
  toast.message = null;
  question.clear();
}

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
