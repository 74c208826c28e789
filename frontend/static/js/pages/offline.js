/** Stands in for a page that needs the server, and gives way to it as soon as it answers. */
import { loaded, read } from "../sync/store.js";

async function check() {
  const response = await fetch("/healthz").catch(() => null);
  if (response?.ok) location.reload();
  else setTimeout(check, 3000);
}

setTimeout(check, 3000);
await loaded;
document.documentElement.dataset.theme = read("preferences")?.theme ?? "felt";
