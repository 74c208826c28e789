import { request } from "./api.js";
import { byId, inputById } from "./dom.js";
import { reporting } from "./notices.js";

/**
 * False where the clipboard is closed to the page, as it is on plain HTTP.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {HTMLInputElement} field Followed by its Copy button, which says how it went. */
export async function copyLink(field) {
  const button = field.nextElementSibling;
  field.select();
  if (!button || !(await copy(field.value))) return;
  button.textContent = "Copied";
  setTimeout(() => button.replaceChildren("Copy"), 2000);
}

/**
 * Reads, makes or revokes a game's share link, and shows the result.
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} gameId
 */
export async function manageShareLink(method, gameId) {
  const link = await reporting(request(method, `games/${gameId}/share/`));
  if (!link) return;
  inputById("share-url").value = link.url ?? "";
  byId("shared").hidden = !link.url;
  byId("share").hidden = Boolean(link.url);
  if (method === "POST") await copyLink(inputById("share-url"));
  if (method === "DELETE") byId("share").focus();
}

/** @param {() => string} gameId */
export const shareActions = (gameId) => ({
  share: () => manageShareLink("POST", gameId()),
  unshare: () => manageShareLink("DELETE", gameId()),
  "copy-share": () => copyLink(inputById("share-url")),
});
