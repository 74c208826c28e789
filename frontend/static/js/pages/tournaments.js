/** Making a tournament, and what its page's buttons do. */

import { request } from "../common/api.js";
import { byId, ignoreStrayClicks, onActions } from "../common/dom.js";
import { gettext } from "../common/gettext.js";
import { copy } from "../common/links.js";
import { ask, reporting, toast } from "../common/notices.js";

/** @type {(verb: string, body?: object) => Promise<any>} */
const post = (verb, body) =>
  reporting(request("POST", `tournaments/${byId("tournament").dataset.id}/${verb}/`, body));

/** @type {(verb: string, body?: object) => () => Promise<void>} */
const changing = (verb, body) => async () => {
  if (await post(verb, body)) location.reload();
};

ignoreStrayClicks();
onActions({
  async next() {
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById("nickname"));
    const state = await post("next", { nickname: field?.value || undefined });
    if (state) location.assign(`/games/${state.id}/`);
  },
  async "copy-link"() {
    const link = location.origin + location.pathname;
    toast.show((await copy(link)) ? gettext("Copied") : link, {}, 8);
  },
  cancel: () =>
    ask(gettext("End it now for everyone, with no podium?"), gettext("End it"), changing("cancel")),
  remove: ({ dataset: { name = "", entry } }) =>
    ask(
      gettext("Remove %(player)s for good?", { player: name }),
      gettext("Remove"),
      changing("remove", { player: Number(entry) }),
    ),
});

const form = document.querySelector("form#new-tournament");
form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const given = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (form)));
  const wish = {
    name: given.title,
    difficulty: given.difficulty,
    deals: Number(given.deals),
    minutes: Number(given.minutes),
    starts_at: given.starts_at ? new Date(String(given.starts_at)) : undefined,
    listed: Boolean(given.listed),
  };
  const made = await reporting(request("POST", "tournaments/", wish));
  if (made) location.assign(`/tournaments/${made.id}/`);
});
