// The on-screen keyboard. Its letters, and which of them are likely, come from the server.
import { button, byId, row } from "../base/dom.js";
import { isScanning, preferences, preferencesChanged } from "../base/preferences.js";
import { t } from "../base/strings.js";
import { request } from "../server/connection.js";
import { field } from "./excerpt.js";
import { outlookArrived } from "./outlook.js";
import { erase, type } from "./typing.js";

const SYMBOLS = ["1234567890", '!-:;"()/&@', "+=*%#_$€£…"].map((keys) => [...keys]);
const LIKELY_ROW_KEYS = 7;
const LIKELY_MARKED = 4;

const board = byId("keyboard");

/** `{language, standard, alphabetical, accented}`: two layouts as rows of letters, and a row. */
let layouts = null;
let likely = [];
let shift = false;
let symbols = false;

const cased = (letter) => (shift ? letter.toLocaleUpperCase(layouts.language) : letter);

function press(character) {
  type(cased(character));
  shift = false;
  paint();
}

/** A key that types `data-key`, which for the likely row changes with every letter. */
function key(character, name) {
  const made = button(
    { "data-key": character, onclick: () => press(made.dataset.key) },
    name ?? "",
  );
  made.classList.add(name ? "named" : "character");
  return made;
}

function toggle(name, flip) {
  const onclick = () => {
    flip();
    paint();
  };
  return button({ class: "named", "data-toggle": name, onclick }, t(name));
}

function paint() {
  board.querySelectorAll(".likely-row button").forEach((slot, index) => {
    slot.dataset.key = likely[index] ?? "";
    slot.disabled = !likely[index];
  });
  const marked = likely.slice(0, LIKELY_MARKED);
  for (const target of board.querySelectorAll(".character")) {
    const label = cased(target.dataset.key);
    if (target.textContent !== label) target.textContent = label;
    target.classList.toggle("likely", marked.includes(target.dataset.key));
  }
  for (const target of board.querySelectorAll("[data-toggle]")) {
    target.ariaPressed = String({ shift, symbols }[target.dataset.toggle]);
  }
  for (const page of board.querySelectorAll("[data-page]")) {
    page.hidden = (page.dataset.page === "symbols") !== symbols;
  }
}

function characterRows(page, rows) {
  return rows
    .filter(({ length }) => length)
    .map((characters) => {
      const made = row(...characters.map((character) => key(character)));
      made.dataset.page = page;
      made.lang = layouts.language;
      return made;
    });
}

function likelyRow() {
  const [made] = characterRows("letters", [Array(LIKELY_ROW_KEYS).fill("")]);
  made.classList.add("likely-row");
  return made;
}

function build() {
  board.hidden = !layouts || !(preferences.keyboard || preferences.input !== "direct");
  // A tablet's own keyboard would cover this one.
  field.inputMode = board.hidden ? "text" : "none";
  if (board.hidden) return board.replaceChildren();

  const letters = layouts[preferences.layout];
  board.style.setProperty("--columns", Math.max(...letters.map(({ length }) => length)));
  const pages = [
    ...characterRows("letters", letters),
    ...characterRows("symbols", [...SYMBOLS, layouts.accented]),
  ];
  const [space, newLine] = [key(" ", t("space")), key("\n", t("newLine"))];
  const [stop, question, comma, apostrophe] = [...".?,'"].map((mark) => key(mark));
  const rubOut = button(
    { class: "named", "data-repeat": true, onclick: () => erase("grapheme") },
    t("erase"),
  );
  const shiftKey = toggle("shift", () => (shift = !shift));
  const symbolsKey = toggle("symbols", () => (symbols = !symbols));
  if (isScanning()) {
    // A scan pays for each step, so what every sentence needs comes before the alphabet.
    const often = row(
      stop,
      question,
      newLine,
      rubOut,
      space,
      comma,
      apostrophe,
      shiftKey,
      symbolsKey,
    );
    board.replaceChildren(...(preferences.likelyRow ? [likelyRow()] : []), often, ...pages);
  } else {
    const bottom = row(
      shiftKey,
      symbolsKey,
      apostrophe,
      comma,
      space,
      stop,
      question,
      rubOut,
      newLine,
    );
    board.replaceChildren(...pages, bottom);
  }
  paint();
}

let wantedLanguage = "";

outlookArrived.listen(async (outlook) => {
  // Keys must not move under one who has chosen a language, whatever the text looks like.
  const language = preferences.language === "auto" ? outlook.language : preferences.language;
  likely = outlook.letters;
  if (!board.hidden) paint();
  wantedLanguage = language;
  if (language === layouts?.language) return;
  const found = await request("pad/keyboard", { language });
  if (language !== wantedLanguage || language === layouts?.language) return;
  layouts = { ...found, language };
  build();
});

preferencesChanged.listen(build);
