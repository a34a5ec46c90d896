// The settings panel: a row of buttons for each preference, a group of them at a time.
import { button, element, row } from "../base/dom.js";
import { DEFINITIONS, prefer, preferences, preferencesChanged } from "../base/preferences.js";
import { locale, t, translate } from "../base/strings.js";
import { addPanel, namedRow } from "./panel.js";

const GROUPS = [...new Set(Object.values(DEFINITIONS).map(({ group }) => group))];

let group = GROUPS[0];
/** For each row on show, the function that brings it up to date. Rows are kept, and so is the focus. */
let painters = [];

function choiceLabel(name, value) {
  if (typeof value === "boolean") return t(value ? "on" : "off");
  if (value === "auto" || !["language", "interface"].includes(name)) return t(value);
  // The interface's languages name themselves, so that one's own can be found from any other.
  const names = new Intl.DisplayNames(name === "interface" ? value : locale(), {
    type: "language",
  });
  return names.of(value).replace(/^./, (letter) => letter.toUpperCase());
}

function choiceRow(name, { choices }) {
  const buttons = choices.map((value) => button({ onclick: () => prefer(name, value) }));
  painters.push(() => {
    choices.forEach((value, index) => {
      buttons[index].textContent = choiceLabel(name, value);
      buttons[index].ariaPressed = String(value === preferences[name]);
    });
  });
  return namedRow(name, ...buttons);
}

function scaleRow(name, { choices, unit }) {
  const move = (by) =>
    prefer(name, choices[choices.indexOf(preferences[name]) + by] ?? preferences[name]);
  const stepper = (text, by) =>
    button({ "data-text": text, "data-repeat": true, onclick: () => move(by) });
  const value = element("output");
  painters.push(() => {
    const text = `${preferences[name].toLocaleString(locale())} ${unit}`.trim();
    if (value.textContent !== text) value.textContent = text;
  });
  return namedRow(name, stepper("less", -1), value, stepper("greater", 1));
}

const list = element("div", { class: "stack" });
const tabs = GROUPS.map((name) =>
  button({ class: "tab", "data-text": name, onclick: () => showGroup(name) }),
);

function showGroup(chosen) {
  group = chosen;
  painters = [];
  tabs.forEach((tab, index) => (tab.ariaPressed = String(GROUPS[index] === group)));
  const members = Object.entries(DEFINITIONS).filter(
    ([, definition]) => definition.group === group,
  );
  list.replaceChildren(
    ...members.map(([name, definition]) =>
      ("unit" in definition ? scaleRow : choiceRow)(name, definition),
    ),
  );
  translate(list);
  paint();
}

const paint = () => painters.forEach((painter) => painter());

export const settingsButton = addPanel("settings", [row(...tabs), list], () => showGroup(group));

preferencesChanged.listen(paint);
