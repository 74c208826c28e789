/** Refuses a file that is too large as soon as it is chosen. The server checks again. */

import { inputById } from "../common/dom.js";

const input = inputById("id_file");

input.addEventListener("change", () => {
  const { largest, tooLarge = "" } = input.dataset;
  input.setCustomValidity((input.files?.[0]?.size ?? 0) > Number(largest) ? tooLarge : "");
  input.reportValidity();
});
