import { request } from "./api.js";
import { toast } from "./notices.js";

const PATIENCE_MS = 2000;

/**
 * Says why an answer is slow, if that is because the solver is still being loaded or compiled.
 * @template T
 * @param {Promise<T>} answer
 */
export async function waitingForSolver(answer) {
  let waiting = true;
  const timer = setTimeout(async () => {
    const solver = await request("GET", "solver/").catch(() => null);
    if (waiting && solver?.loading)
      toast.show("The solver is getting ready, which can take a minute. You can play on.", {}, 8);
  }, PATIENCE_MS);
  try {
    return await answer;
  } finally {
    waiting = false;
    clearTimeout(timer);
  }
}
