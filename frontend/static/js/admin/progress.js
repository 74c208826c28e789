/** Keeps an import's report current until it is finished. */

import { byId } from "../common/dom.js";

const PAUSE_MS = 1000;

while ("running" in byId("report").dataset) {
  await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  // A server that is restarting answers a later try.
  const text = await fetch(location.href)
    .then((response) => response.text())
    .catch(() => "");
  const report = new DOMParser().parseFromString(text, "text/html").getElementById("report");
  if (report) byId("report").replaceWith(report);
}
