import { gettext } from "./gettext.js";
import { within } from "./patience.js";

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

export const unreachable = () =>
  new Refusal("offline", gettext("The server cannot be reached. Check your connection."));

/** @param {unknown} error */
export const isUnreachable = (error) =>
  error instanceof Refusal && ["offline", "unavailable", "intercepted"].includes(error.code);

let intercepted = false;

/** Whether something between here and the server, such as a proxy, wants a sign-in of its own. */
export const isIntercepted = () => intercepted;

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

/**
 * One use of a button. The server does its work once, however many requests carry its key.
 * @typedef {object} Submission
 * @property {string} key
 * @property {string} route
 * @property {string | undefined} body
 * @property {Element | null | undefined} button
 * @property {number} answeredAt Infinity while the answer is awaited, or if it was lost.
 */

/** Posts that are safe to repeat as they are. */
const REPEATABLE = /(^games|^replays|^analyses(\/\w+)?|^offline\/games|\/outlook|\/dismiss)\/$/;
/** After an answer, how long the next page may take to load on a slow connection. */
const SAME_SUBMISSION_MS = 3000;

/** @type {Submission | undefined} */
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
 * The latest submission, if this request repeats it, or else a new one.
 * @param {string} route
 * @param {string | undefined} body
 */
function submissionFor(route, body) {
  if (latest?.route === route) {
    const age = performance.now() - latest.answeredAt;
    const again = click && click.button === latest.button && age < SAME_SUBMISSION_MS;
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
 * @param {number} [patience] Milliseconds, after which the server counts as unreachable.
 * @returns {Promise<any>}
 */
export async function request(method, path, body, patience) {
  const text = body && JSON.stringify(body);
  const changes = method !== "GET" && !REPEATABLE.test(path);
  const submission = changes ? submissionFor(`${method} ${path}`, text) : undefined;
  const send = () => exchange(method, path, submission ? submission.body : text, submission?.key);
  // A CSRF refusal sets a fresh cookie, so a second try can succeed.
  const asking = send().then((first) => (first.answer.code === "csrf" ? send() : first));
  const { ok, answer } = await (patience ? within(asking, patience, unreachable()) : asking);
  if (submission) submission.answeredAt = performance.now();
  if (!ok) throw new Refusal(answer.code, answer.message);
  return answer;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string | undefined} body
 * @param {string | undefined} key
 */
async function exchange(method, path, body, key) {
  const headers = {
    "Content-Type": "application/json",
    "X-CSRFToken": csrfToken(),
    ...(key && { "Idempotency-Key": key }),
  };
  const lost = () => Promise.reject(unreachable());
  const options = { method, headers, body, redirect: /** @type {const} */ ("manual") };
  const response = await fetch(`/api/v1/${path}`, options).catch(lost);
  const answer = parsed(await response.text().catch(lost));
  const { ok, status, type } = response;
  const isOurs = answer && (ok || typeof answer.code === "string");
  // The API never redirects, and always answers in JSON.
  intercepted = !isOurs && (ok || type === "opaqueredirect" || [401, 403].includes(status));
  if (intercepted) throw new Refusal("intercepted", gettext("Reload the page to reconnect."));
  if (!isOurs) throw unreachable();
  return { ok, answer };
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
