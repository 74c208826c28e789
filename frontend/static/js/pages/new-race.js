import { request } from "../common/api.js";
import { onActions } from "../common/dom.js";
import { reporting } from "../common/notices.js";

onActions({
  async level({ dataset }) {
    const room = await reporting(request("POST", "races/", { difficulty: dataset.level }));
    if (room) location.assign(`/races/${room.id}/`);
  },
});
