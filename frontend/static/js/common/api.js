import { gettext } from "./gettext.js";

/** The server said no, or could not be reached. The message is for the player. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * One use of a button. The server does its work once, however many requests carry its key.
 * @typedef {object} Press
 * @property {string} key
 * @property {string} route
 * @property {string | undefined} body
 * @property {Element | null | undefined} button
 * @property {number} answeredAt Infinity while the answer is awaited, or if it was lost.
 */

/** Posts that are safe to repeat, and whose answers must be fresh. */
const QUESTIONS = /(^replays|^analyses(\/\w+)?|^offline\/games|\/outlook)\/$/;
/** Time for the page that an answer leads to to arrive, over a slow line. */
const SAME_PRESS_MS = 3000;

/** @type {Press | undefined} */
let latest;
/** @type {{ button: Element | null, double: boolean } | undefined} The click being handled. */
let click;

addEventListener(
  "click",
  ({ target, detail }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    click = button ? { button, double: detail > 1 } : undefined;
    setTimeout(() => {
      click = undefined;
    });
  },
  { capture: true },
);

/**
 * The latest press, if this request repeats it, or else a new one.
 * @param {string} route
 * @param {string | undefined} body
 */
function pressFor(route, body) {
  if (latest?.route === route) {
    const age = performance.now() - latest.answeredAt;
    const again = click && click.button === latest.button && age < SAME_PRESS_MS;
    // A double click's second half may ask for something else, once its first has been answered.
    if (body === latest.body ? age < 0 || again : again && click?.double) return latest;
  }
  // Not randomUUID, which a page served over plain HTTP lacks.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  latest = { key, route, body, button: click?.button, answeredAt: Infinity };
  return latest;
}

/**
 * @param {string} method
 * @param {string} path Under /api/v1/.
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  const text = body && JSON.stringify(body);
  const changes = method !== "GET" && !QUESTIONS.test(path);
  const press = changes ? pressFor(`${method} ${path}`, text) : undefined;
  let response;
  let answer;
  try {
    response = await fetch(`/api/v1/${path}`, {
      method,
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "",
        ...(press && { "Idempotency-Key": press.key }),
      },
      body: press ? press.body : text,
    });
    answer = await response.json();
  } catch {
    throw new Refusal("offline", gettext("The server cannot be reached. Check your connection."));
  }
  if (press) press.answeredAt = performance.now();
  if (!response.ok) throw new Refusal(answer.code, answer.message);
  return answer;
}
