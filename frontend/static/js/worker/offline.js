/** The service worker: it opens the site when the server cannot be reached. */

/**
 * The server writes `release` above this script.
 * @type {{
 *   release: { name: string, files: string[], pages: Record<string, string>, policy: string },
 *   skipWaiting: () => Promise<void>,
 *   clients: { claim: () => Promise<void> },
 *   addEventListener: (type: string, listener: (event: any) => void) => void,
 * }}
 */
const worker = /** @type {any} */ (self);
const { release } = worker;

const TABLE = /^\/((home|puzzles|settings)\/|(games|deal|puzzles)\/\w+\/)?$/;
const PATIENCE_MS = 2000;

worker.addEventListener("install", (event) => {
  const stored = caches.open(release.name).then((cache) => cache.addAll(release.files));
  event.waitUntil(stored.then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherReleases().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request, TABLE.test(pathname)));
  else if (release.files.includes(pathname))
    event.respondWith(
      caches.match(pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
    );
});

async function dropOtherReleases() {
  for (const name of await caches.keys()) if (name !== release.name) await caches.delete(name);
}

/**
 * @param {Request} request
 * @param {boolean} isTable The table can do without the server, so it does not wait long for it.
 */
async function page(request, isTable) {
  const answer = fetch(request).catch(() => null);
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => isTable && setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([answer, late]);
  // A proxy answers these for a server that is down.
  if (response && !(isTable && [502, 503, 504].includes(response.status))) return response;
  return new Response(release.pages[isTable ? "table" : "other"], {
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": release.policy,
    },
  });
}
