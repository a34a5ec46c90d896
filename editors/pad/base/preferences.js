// What the user has chosen. The server stores it; the settings panel is drawn from this table.
import { signal } from "./signal.js";

const choice = (group, ...choices) => ({ group, choices, initial: choices[0] });
const toggle = (group, initial) => ({ group, choices: [false, true], initial });
const scale = (group, initial, unit, ...choices) => ({ group, choices, initial, unit });

export const DEFINITIONS = {
  // Its further choices are the server's languages. "auto" is the server's own setting.
  language: choice("writing", "auto"),
  predictionCount: scale("writing", 5, "", 3, 4, 5, 6, 7),
  choiceKeys: choice("writing", "functionKeys", "digitKeys"),
  skipPassed: toggle("writing", false),
  capitals: toggle("writing", true),

  input: choice("access", "direct", "dwell", "oneSwitch", "twoSwitches"),
  keyboard: toggle("access", false),
  layout: choice("access", "standard", "alphabetical"),
  likelyRow: toggle("access", true),

  scanTime: scale("timing", 1.2, "s", 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.2, 1.5, 2, 2.5, 3, 4, 6),
  switchGuard: scale("timing", 0.2, "s", 0, 0.1, 0.2, 0.3, 0.5, 0.8, 1, 1.5, 2),
  dwellTime: scale("timing", 1, "s", 0.4, 0.5, 0.6, 0.8, 1, 1.2, 1.5, 2, 3, 4),
  tapGuard: scale("timing", 0, "s", 0, 0.1, 0.2, 0.3, 0.5, 0.8, 1, 1.5, 2),

  theme: choice("look", "auto", "light", "dark", "contrast"),
  textSize: scale("look", 100, "%", 75, 100, 125, 150, 200, 250),
  spacing: choice("look", "normal", "wide", "widest"),
  motion: choice("look", "auto", "reduced"),
  interface: choice("look", "auto", "en", "da", "sv"),

  speechRate: scale("speech", 100, "%", 50, 65, 80, 100, 125, 150, 200),
  speakChoices: choice("speech", "never", "say", "sayAndSpell"),
  announcePredictions: toggle("speech", false),
};

export const preferences = Object.fromEntries(
  Object.entries(DEFINITIONS).map(([name, { initial }]) => [name, initial]),
);

/** Emitted after any change, with no detail. */
export const preferencesChanged = signal();
/** Emitted with `{name: value}` for a change that the user made on this page. */
export const preferenceChosen = signal();

/** Take stored values, passing over any that this page does not offer. */
export function adoptPreferences(stored) {
  for (const [name, { choices }] of Object.entries(DEFINITIONS)) {
    if (choices.includes(stored[name])) preferences[name] = stored[name];
  }
  preferencesChanged.emit();
}

export function prefer(name, value) {
  adoptPreferences({ [name]: value });
  preferenceChosen.emit({ [name]: value });
}

export const isScanning = () => ["oneSwitch", "twoSwitches"].includes(preferences.input);

// The style sheets read these.
preferencesChanged.listen(() => {
  const { theme, spacing, motion, input, textSize } = preferences;
  Object.assign(document.documentElement.dataset, { theme, spacing, motion, input });
  document.documentElement.style.setProperty("--text-scale", textSize / 100);
});
