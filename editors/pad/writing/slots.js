// A row of words in fixed places, each with a key of its own: predictions, and fixes.
import { button, element } from "../base/dom.js";
import { preferences } from "../base/preferences.js";
import { field } from "./excerpt.js";

/** The name of key `number`, from 1 to 10. */
export function keyName(number) {
  return preferences.choiceKeys === "functionKeys" ? `F${number}` : String(number % 10);
}

export function makeSlot(number, onclick) {
  const key = keyName(number);
  return button(
    { class: "slot", disabled: true, "aria-keyshortcuts": key, onclick },
    element("span", { class: "word" }),
    element("kbd", { "aria-hidden": "true" }, key),
  );
}

/** An empty slot keeps its place, so that the others do not move. */
export function fillSlot(slot, text = "") {
  const word = slot.firstChild;
  if (word.textContent !== text) {
    word.textContent = text;
    slot.style.setProperty("--letters", Math.max(...text.split(" ").map(({ length }) => length)));
  }
  word.lang = field.lang;
  slot.dataset.word = text;
  // A button that is disabled while it has the focus would leave the focus nowhere.
  if (!text && slot === document.activeElement) field.focus();
  slot.disabled = !text;
}
