/** The page of preferences. */
import { readBoot } from "../common/dom.js";
import { bindPreferences, recallPreferences, showSampleCards } from "../hud/preferences.js";
import { arrived } from "../sync/arrival.js";
import { bindMasthead } from "./masthead.js";

const { preferences } = readBoot();
bindMasthead();
bindPreferences(preferences);
showSampleCards();
await arrived;
recallPreferences(preferences, false);
