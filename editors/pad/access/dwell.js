// Dwell selection: resting the pointer on a button presses it.
import { button } from "../base/dom.js";
import { preferences, preferencesChanged } from "../base/preferences.js";

// After a press the pointer must move this far, or off the button, before another can begin.
// Eyes and heads never rest quite still, and a press may put a new button under the pointer.
const REARM_PX = 40;

/** While this is pressed no other button answers to dwell, so that the user can read. */
export const restButton = button({
  "data-text": "rest",
  "aria-pressed": "false",
  onclick: () => (restButton.ariaPressed = String(restButton.ariaPressed !== "true")),
});

let target = null;
let timer;
let pointer = { x: 0, y: 0 };
/** The last press, `{x, y, button}`, until the pointer has left it. */
let spent = null;

function aimAt(aimed) {
  target?.classList.remove("dwelling");
  clearTimeout(timer);
  target = aimed;
  if (!target) return;
  target.classList.add("dwelling");
  timer = setTimeout(press, preferences.dwellTime * 1000);
}

function press() {
  const pressed = target;
  aimAt(null);
  pressed.click();
  spent = { ...pointer, button: pressed };
  if (pressed.matches("[data-repeat]:enabled") && pressed.matches(":hover")) {
    pressed.getAnimations({ subtree: true }); // Makes the browser start the fill afresh.
    aimAt(pressed);
  }
}

addEventListener("pointermove", ({ clientX: x, clientY: y, target: under }) => {
  if (preferences.input !== "dwell") return;
  pointer = { x, y };
  const aimed = under.closest?.("button:enabled") ?? null;
  if (spent && aimed !== spent.button) {
    const replaced = !spent.button.checkVisibility();
    if (replaced && Math.hypot(x - spent.x, y - spent.y) < REARM_PX) return;
    spent = null;
  }
  const asleep =
    restButton.ariaPressed === "true" && aimed !== restButton && !aimed?.closest("dialog");
  if (!spent && aimed !== target) aimAt(asleep ? null : aimed);
});

// A real click does the job, and the dwell must not do it again.
addEventListener("pointerdown", () => {
  if (target) spent = { ...pointer, button: target };
  aimAt(null);
});
document.documentElement.addEventListener("pointerleave", () => aimAt(null));

preferencesChanged.listen(() => {
  restButton.hidden = preferences.input !== "dwell";
  if (restButton.hidden) restButton.ariaPressed = "false";
  document.documentElement.style.setProperty("--dwell-time", `${preferences.dwellTime}s`);
});
