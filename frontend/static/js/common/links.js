import { request } from "./api.js";
import { onceDenied } from "./connection.js";
import { byId, inputById } from "./dom.js";
import { gettext } from "./gettext.js";
import { reporting } from "./notices.js";

/**
 * Call it within the click, before any `await`: Safari refuses the clipboard after one. So text
 * that is still on its way is given as a promise. False where the clipboard is closed to the page.
 * @param {string | Promise<string | undefined>} text
 */
export async function copy(text) {
  if (!navigator.clipboard) return false;
  try {
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else {
      const blob = text.then((arrived) =>
        arrived ? new Blob([arrived], { type: "text/plain" }) : Promise.reject(),
      );
      await Promise.all([
        blob,
        navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
      ]);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * Plain HTTP has no `navigator.clipboard`, but can copy what is selected.
 * @param {Element | null} button
 * @param {string} text The same text is selected on the page.
 */
async function copySelected(button, text) {
  if (navigator.clipboard ? await copy(text) : document.execCommand("copy")) sayCopied(button);
}

/** @param {Element | null} button */
function sayCopied(button) {
  const label = button?.textContent;
  if (!button || !label || label === gettext("Copied")) return;
  button.textContent = gettext("Copied");
  setTimeout(() => button.replaceChildren(label), 2000);
}

/** @param {HTMLInputElement} field Followed by its Copy button, which says how it went. */
export function copyLink(field) {
  field.select();
  return copySelected(field.nextElementSibling, field.value);
}

/**
 * Shows a daily deal's result with this site's address, and copies it.
 * @param {HTMLElement} button Its `data-text` is the result.
 */
export function copyResult(button) {
  const quote = byId("daily-share");
  const text = `${button.dataset.text}\n${location.origin}/daily/`;
  quote.textContent = text;
  quote.hidden = false;
  getSelection()?.selectAllChildren(quote);
  const copying = copySelected(button, text);
  if (navigator.clipboard) getSelection()?.removeAllRanges();
  return copying;
}

/**
 * Reads, makes or revokes a game's share link, and shows the result.
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} gameId
 * @returns {Promise<string | undefined>}
 */
export async function manageShareLink(method, gameId) {
  const link = await reporting(request(method, `games/${gameId}/share/`));
  if (!link) return;
  inputById("share-url").value = link.url ?? "";
  byId("shared").hidden = !link.url;
  byId("share").hidden = Boolean(link.url);
  if (method === "POST") inputById("share-url").select();
  if (method === "DELETE") byId("share").focus();
  return link.url;
}

/** @param {string} gameId */
async function share(gameId) {
  const url = manageShareLink("POST", gameId);
  if (await copy(url)) sayCopied(byId("share-url").nextElementSibling);
  await url;
}

/** @param {() => string} gameId */
export const shareActions = (gameId) => ({
  share: () => share(gameId()),
  unshare: () => manageShareLink("DELETE", gameId()),
  challenge: async () => {
    const room = await reporting(request("POST", `games/${gameId()}/challenge/`));
    if (room) location.assign(`/races/${room.id}/`);
  },
  "copy-share": () => copyLink(inputById("share-url")),
});

/**
 * For a page that a share link opened. Once the link is revoked, the server's page says so, and
 * nothing of the game is left.
 */
export const ONCE_REVOKED = onceDenied(location.pathname, () => location.reload());
