// The row of predictions.
import { byId } from "../base/dom.js";
import { announce } from "../base/notices.js";
import { preferences, preferencesChanged } from "../base/preferences.js";
import { disconnected } from "../server/connection.js";
import { editor } from "./editor.js";
import { outlookArrived, outlookAsked } from "./outlook.js";
import { fillSlot, makeSlot } from "./slots.js";
import { accept } from "./typing.js";

const ANNOUNCE_AFTER_MS = 800;

const bar = byId("predictions");
/** The offers in the row, and the cursor and text that they were made for. */
let shown = { offers: [], cursor: 0, text: "" };
/** For the word that begins at `start`: what was on show after each number of its letters. */
let passed = { start: -1, byLength: [] };
let announcement;

export const shownPredictions = () => shown.offers.map(({ text }) => text);

function choose({ words, pair, cursor }) {
  const start = words[0]?.start ?? cursor;
  if (start !== passed.start) passed = { start, byLength: [] };
  passed.byLength.length = cursor - start;
  const skipped = new Set(preferences.skipPassed ? passed.byLength.flat() : []);
  const isNew = ({ text }) => !skipped.has(text.toLowerCase());
  const last = pair && isNew(pair) ? [pair] : [];
  const offers = [
    ...words.filter(isNew).slice(0, preferences.predictionCount - last.length),
    ...last,
  ];
  passed.byLength.push(offers.map(({ text }) => text.toLowerCase()));
  return offers;
}

function take(index) {
  editor.followSelection();
  const { start, end, text } = shown.offers[index];
  // A quick writer takes what is on show, though a letter or two have come since it was offered.
  const since = editor.text.length - shown.text.length;
  const stillFits = editor.cursor === shown.cursor + since && editor.cursor >= start;
  if (!stillFits || /\s/.test(editor.text.slice(shown.cursor, editor.cursor))) return;
  accept(start, end + since, text);
  announce(text);
}

function paint() {
  [...bar.children].forEach((slot, index) => fillSlot(slot, shown.offers[index]?.text));
}

outlookAsked.listen(() => {
  bar.ariaBusy = "true";
  clearTimeout(announcement);
});

outlookArrived.listen((outlook) => {
  shown = { offers: choose(outlook), cursor: outlook.cursor, text: editor.text };
  paint();
  bar.ariaBusy = "false";
  if (preferences.announcePredictions) {
    const list = shownPredictions().map((text, index) => `${index + 1} ${text}`);
    announcement = setTimeout(() => announce(list.join(", ")), ANNOUNCE_AFTER_MS);
  }
});

disconnected.listen(() => {
  shown.offers = [];
  paint();
});

preferencesChanged.listen(() => {
  const slot = (_, index) => makeSlot(index + 1, () => take(index));
  bar.replaceChildren(...Array.from({ length: preferences.predictionCount }, slot));
  paint();
});
