/** Signing out and the choice of language, which every page has. */
import { arrived } from "../sync/arrival.js";
import { signOut } from "../sync/sign-out.js";

export function bindMasthead() {
  for (const form of document.querySelectorAll('form[action$="/logout/"]')) {
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      event.stopPropagation();
      await arrived;
      await signOut(/** @type {HTMLFormElement} */ (form));
    });
  }

  for (const picker of document.querySelectorAll("select")) {
    if (picker.name === "language") picker.addEventListener("change", () => pickLanguage(picker));
  }
}

/** @param {HTMLSelectElement} picker Its label is followed by a note for when the server is away. */
async function pickLanguage(picker) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https.
  document.cookie = `language=${picker.value}; path=/; max-age=31536000; samesite=lax`;
  const here = location.pathname + location.search;
  const reached = await fetch(here, { method: "HEAD" }).catch(() => null);
  if (reached && reached.status < 500) location.replace(here);
  else picker.closest("label")?.nextElementSibling?.removeAttribute("hidden");
}
