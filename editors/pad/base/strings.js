// The interface's words. An element names its text in `data-text`, its label in `data-name`.
import da from "../locales/da.js";
import en from "../locales/en.js";
import sv from "../locales/sv.js";
import { preferences, preferencesChanged } from "./preferences.js";

const LOCALES = { en, da, sv };

export function locale() {
  const wanted = [preferences.interface, preferences.language, ...navigator.languages];
  return wanted.map((tag) => tag.split("-")[0]).find((tag) => tag in LOCALES) ?? "en";
}

/** The string for `key`, with each `{name}` filled in from `values`. */
export const t = (key, values = {}) =>
  LOCALES[locale()][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function translate(root = document) {
  for (const target of root.querySelectorAll("[data-text]")) {
    target.textContent = t(target.dataset.text);
  }
  for (const target of root.querySelectorAll("[data-name]")) {
    target.setAttribute("aria-label", t(target.dataset.name));
  }
}

preferencesChanged.listen(() => {
  document.documentElement.lang = locale();
  translate();
});
