import { byId, onActions } from "../common/dom.js";
import { copyResult } from "../common/links.js";

onActions({ "copy-result": (button) => copyResult(button, byId("daily-share")) });
