// Keys of the real keyboard that do not type.
import { byId, isShown } from "../base/dom.js";
import { preferences, preferencesChanged } from "../base/preferences.js";
import { t } from "../base/strings.js";
import { closePanel } from "../panels/panel.js";
import { editor } from "../writing/editor.js";
import { field } from "../writing/excerpt.js";
import { FIX_KEYS } from "../writing/fixes.js";
import { keyName } from "../writing/slots.js";
import { speakWords } from "./speech.js";

/** The prediction or fix that the key stands for. The number pad always types digits. */
function slotFor({ key, location }) {
  if (location === KeyboardEvent.DOM_KEY_LOCATION_NUMPAD) return undefined;
  return [...document.querySelectorAll(".slot")].find((slot) => slot.ariaKeyShortcuts === key);
}

/** With Ctrl or Command. The field itself knows neither the history nor all of a long text. */
function commandAction({ key, shiftKey }) {
  const edge = { Home: 0, End: editor.text.length }[key];
  if (edge !== undefined && !shiftKey) return () => editor.moveTo(edge);
  if (key.toLowerCase() === "z") return shiftKey ? editor.redo : editor.undo;
  return key === "y" ? editor.redo : undefined;
}

function actionFor(event) {
  if (event.altKey || event.isComposing || document.querySelector("dialog[open]")) return undefined;
  if (event.ctrlKey || event.metaKey) return commandAction(event);
  if (event.key === "Escape") return closePanel;
  const slot = slotFor(event);
  if (!slot) return undefined;
  return () => {
    if (event.repeat || slot.disabled || !isShown(slot)) return;
    if (event.shiftKey && event.key.startsWith("F"))
      speakWords([slot.dataset.word], { spelled: true });
    else slot.click();
  };
}

addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (action) {
    event.preventDefault();
    action();
  } else if (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
    // Typing always goes to the text, wherever Tab or a stray click has left the focus.
    field.focus({ preventScroll: true });
  }
});

preferencesChanged.listen(() => {
  const keys = {
    first: keyName(1),
    last: keyName(preferences.predictionCount),
    fix: keyName(FIX_KEYS[0]),
  };
  const help = t("keyHelp", keys);
  byId("key-help").textContent = help;
  const hints =
    preferences.input === "direct" ? [help, t("switchHint")] : [t(`${preferences.input}Help`)];
  field.placeholder = [t("placeholder"), ...hints].join("\n");
});
