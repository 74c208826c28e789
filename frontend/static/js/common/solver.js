import { request } from "./api.js";
import { gettext } from "./gettext.js";
import { news } from "./notices.js";

const PATIENCE_MS = 2000;

/**
 * Says why an answer is slow, if that is because the solver is still being loaded or compiled.
 * @returns {() => void} Call this when the answer comes.
 */
export function expectSolver() {
  let said = false;
  let timer = setTimeout(async () => {
    const solver = await request("GET", "solver/").catch(() => null);
    if (timer && solver?.loading) {
      said = true;
      news.show(
        gettext("The solver is getting ready, which can take a minute. You can play on."),
        {},
        8,
      );
    }
  }, PATIENCE_MS);
  return () => {
    clearTimeout(timer);
    timer = 0;
    if (said) news.clear();
  };
}

/**
 * @template T
 * @param {Promise<T>} answer
 */
export const waitingForSolver = (answer) => answer.finally(expectSolver());
