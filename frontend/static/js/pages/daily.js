import { onActions } from "../common/dom.js";
import { copyResult } from "../common/links.js";

onActions({ "copy-result": copyResult });
