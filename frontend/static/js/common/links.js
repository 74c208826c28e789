import { request } from "./api.js";
import { byId, inputById } from "./dom.js";
import { reporting, toast } from "./notices.js";

/** @param {HTMLInputElement} field */
export async function copyLink(field) {
  field.select();
  // The clipboard is closed to pages on plain HTTP, where the selection has to do.
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  toast.show(copied ? "Link copied." : "Copy the selected link.", {}, 3);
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
