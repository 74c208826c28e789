/** All that the simulation knows of the client. It is bundled with it, and runs once in each tab. */
import { Refusal } from "../../frontend/static/js/common/api.js";
import { arrived } from "../../frontend/static/js/sync/arrival.js";
import { Controller } from "../../frontend/static/js/sync/controller.js";
import { isSignedOut } from "../../frontend/static/js/sync/player.js";

/** Does what the table's page does as it loads. `draw` is called whenever the page would draw. */
simulation.start = async (boot, path, draw, ready) => {
  const refusals = [];
  const refused = (message) => refusals.push(message);
  const reporting = async (work) => {
    try {
      await work;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused(error.message);
    }
  };
  await arrived;
  const controller = new Controller(boot, { opened: draw, changed: draw, ticked() {}, refused });
  ready({
    refusals,
    get state() {
      return controller.state;
    },
    get isSynced() {
      const { session } = controller;
      return !session || (session.isSynced && !session.isCutOff);
    },
    get offersTakeBack() {
      return Boolean(controller.slip);
    },
    get notices() {
      return controller.notices;
    },
    get isAskedToSignIn() {
      return isSignedOut();
    },
    get isStoring() {
      return controller.isStoring;
    },
    send: (command) => controller.send(command),
    deal: (wish) => reporting(controller.deal(wish)),
    dealPuzzle: () => reporting(controller.dealPuzzle()),
    takeBack: () => controller.takeBack(),
  });
  const [, kind, named] = path.split("/");
  if (kind === "puzzles") await reporting(controller.dealPuzzle(Number(named)));
  else if (kind === "games") controller.open(named);
  else controller.resume();
};
