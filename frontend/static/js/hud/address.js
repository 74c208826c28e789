/** The table's address, and its place in the browser's history. */

let isLeaving = false;

// Each address is a page of the server's, which knows what has been played since.
addEventListener("popstate", () => {
  isLeaving = true;
  location.reload();
});

/** @param {string} address */
export function showAddress(address) {
  if (!isLeaving) history.replaceState(null, "", address);
}

/** Makes Back return to the start screen. At `/`, the new game would open in its place. */
export function leaveStartScreen() {
  showAddress("/home/");
  history.pushState(null, "", "/");
}
