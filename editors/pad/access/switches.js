// Switches, which reach the page as Space and Enter.
//
// With one switch the highlight moves by the clock and either key selects. With two, Space moves
// it and Enter selects. Holding either key down turns one-switch scanning on from any mode.
import { notify, warn } from "../base/notices.js";
import { isScanning, prefer, preferences, preferencesChanged } from "../base/preferences.js";
import { t } from "../base/strings.js";
import { editor } from "../writing/editor.js";
import { restart, select, step, stop } from "./scanning.js";

const SWITCH_KEYS = [" ", "Enter"];
const HOLD_MS = 3000;
// The eye needs longer for the first stop after a press: the page has just changed.
const FIRST_STOP_FACTOR = 1.5;
const ROUNDS_BEFORE_REST = 4;

let mode = "direct";
let clock;
let holding;
let idleRounds = 0;
let resting = false;
let lastPress = -Infinity;

function rest() {
  resting = true;
  stop();
  warn("scanning", t("scanResting"));
}

function tick() {
  if (step() && ++idleRounds >= ROUNDS_BEFORE_REST) rest();
  else clock = setTimeout(tick, preferences.scanTime * 1000);
}

function wind() {
  clearTimeout(clock);
  idleRounds = 0;
  resting = false;
  warn("scanning");
  if (mode === "oneSwitch")
    clock = setTimeout(tick, preferences.scanTime * 1000 * FIRST_STOP_FACTOR);
}

function press(key) {
  const now = performance.now();
  if (now - lastPress < preferences.switchGuard * 1000) return;
  lastPress = now;
  if (resting) restart();
  else if (mode === "twoSwitches" && key === " ") step();
  else select();
  wind();
}

function watchHold() {
  const { text } = editor;
  holding = setTimeout(() => {
    if (mode === "oneSwitch") return;
    // The press that began the hold typed a space or a new line.
    if (!isScanning()) editor.become(text);
    prefer("input", "oneSwitch");
  }, HOLD_MS);
}

addEventListener("keydown", (event) => {
  if (!event.repeat) clearTimeout(holding);
  if (!SWITCH_KEYS.includes(event.key) || event.isComposing) return;
  if (event.repeat || isScanning()) event.preventDefault();
  if (event.repeat) return;
  watchHold();
  if (isScanning()) press(event.key);
});

addEventListener("keyup", (event) => {
  clearTimeout(holding);
  // A focused button is pressed when Space comes up.
  if (isScanning() && SWITCH_KEYS.includes(event.key)) event.preventDefault();
});
addEventListener("blur", () => clearTimeout(holding));

preferencesChanged.listen(() => {
  if (mode === preferences.input) return;
  mode = preferences.input;
  if (isScanning()) restart();
  else stop();
  wind();
  notify(mode === "direct" ? "" : t(`${mode}Help`));
});
