// Saved phrases and their abbreviations.
//
// Both are taken from the text rather than from a field of their own, so that they are written
// with predictions, and by whichever way in the user has.
import { button, element, row } from "../base/dom.js";
import { preferencesChanged } from "../base/preferences.js";
import { t } from "../base/strings.js";
import { changePhrase, phrasesChanged } from "../server/state.js";
import { editor, settled } from "../writing/editor.js";
import { meant } from "../writing/segments.js";
import { accept } from "../writing/typing.js";
import { action, addPanel, closePanel } from "./panel.js";

// A page of them fits without scrolling, which a dwelling pointer cannot do.
const PAGE_SIZE = 4;

let phrases = [];
let page = 0;
let removed = null;

const saveButton = button({ class: "phrase", onclick: () => save(meant("sentence")) });
const moreButton = action("more", () => turnTo(page + 1), { repeats: true });
const restoreButton = action("restore", restore);
const list = element("div", { class: "stack" });
const help = element("p", { "data-text": "phrasesHelp" });

export const phrasesButton = addPanel(
  "phrases",
  [row(saveButton, restoreButton, moreButton), list, help],
  draw,
);

/** A phrase of three words or more starts out with its initials, if no other has them. */
function save(text) {
  const words = text.toLowerCase().match(/\p{L}\S*/gu) ?? [];
  const initials = words
    .map(([letter]) => letter)
    .slice(0, 4)
    .join("");
  const isFree =
    words.length >= 3 && !phrases.some(({ abbreviation }) => abbreviation === initials);
  page = Math.floor(phrases.length / PAGE_SIZE);
  changePhrase(text, isFree ? initials : "");
}

function restore() {
  changePhrase(removed.text, removed.abbreviation);
  removed = null;
}

function turnTo(wanted) {
  page = wanted;
  draw();
}

function phraseRow(phrase) {
  const { text, abbreviation } = phrase;
  const word = meant("word").toLowerCase();
  const write = () => {
    const gap = /\S/.test(editor.text.charAt(editor.anchor - 1)) ? " " : "";
    accept(editor.anchor, editor.cursor, gap + text);
    closePanel();
  };
  const remove = () => {
    removed = phrase;
    changePhrase(text, null);
  };
  return row(
    button(
      { class: "phrase", onclick: write },
      element("span", {}, text),
      element("kbd", {}, abbreviation),
    ),
    button(
      { hidden: !/^\p{L}+$/u.test(word), onclick: () => changePhrase(text, word) },
      t("abbreviate", { word }),
    ),
    button({ onclick: remove }, t("remove")),
  );
}

function draw() {
  if (phrasesButton.ariaExpanded !== "true") return;
  const hadFocus = list.contains(document.activeElement);
  const sentence = meant("sentence");
  saveButton.replaceChildren(
    element("span", {}, sentence ? t("savePhrase", { sentence }) : t("nothingToSave")),
  );
  saveButton.disabled = !sentence || phrases.some(({ text }) => text === sentence);
  restoreButton.hidden = !removed;
  moreButton.hidden = phrases.length <= PAGE_SIZE;
  if (page * PAGE_SIZE >= phrases.length) page = 0;
  list.replaceChildren(...phrases.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(phraseRow));
  if (hadFocus) phrasesButton.focus();
}

phrasesChanged.listen((changed) => {
  phrases = changed;
  draw();
});
settled.listen(draw);
preferencesChanged.listen(draw);
