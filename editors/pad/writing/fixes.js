// The row of fixes, for the marked word nearest before the cursor.
import { button, byId, element } from "../base/dom.js";
import { announce } from "../base/notices.js";
import { preferencesChanged } from "../base/preferences.js";
import { t, translate } from "../base/strings.js";
import { showMarks, showOffset } from "./backdrop.js";
import { editor, settled } from "./editor.js";
import { field } from "./excerpt.js";
import { addWord, fetchFixes, findings, findingsChanged, ignore } from "./findings.js";
import { fillSlot, makeSlot } from "./slots.js";

/** The numbers of the fixes' keys. Those before them belong to the predictions. */
export const FIX_KEYS = [8, 9, 10];

const bar = byId("fixes");
const label = element("span", { class: "finding" });
const addButton = button({ "data-text": "addWord", onclick: () => addWord(current) });
const ignoreButton = button({ "data-text": "ignore", onclick: () => ignore(current) });
const earlierButton = button({ "data-text": "earlier", "data-repeat": true, onclick: stepBack });
let slots = [];

let current;
/** The current finding's fixes; null until the server has been asked. */
let fixes = null;
/** How many findings the user has stepped back from the nearest. */
let stepsBack = 0;
/** A screen reader hears of a finding once, and again only if the user steps back to it. */
const announced = new Set();

const isSame = (one, other) => one?.start === other?.start && one?.word === other?.word;

function stepBack() {
  stepsBack++;
  update();
  showOffset(current.start);
}

function take(index) {
  const { from, to, text } = fixes[index];
  editor.replace(current.start + from, current.start + to, text);
  announce(text);
}

const fixLabel = ({ text }) => text.trim() || t("removeWord");

function paint() {
  if (!current && bar.contains(document.activeElement)) field.focus();
  bar.classList.toggle("vacant", !current);
  label.textContent = current?.word ?? "";
  slots.forEach((slot, index) => fillSlot(slot, fixes?.[index] && fixLabel(fixes[index])));
  ignoreButton.disabled = !current;
  addButton.disabled = current?.diagnostic.code !== "misspelling";
  earlierButton.disabled = findings().length < 2;
}

async function loadFixes(finding) {
  fixes = [];
  const found = await fetchFixes(finding).catch(() => null);
  if (!isSame(finding, current)) return;
  fixes = found;
  paint();
  const name = `${finding.start} ${finding.word}`;
  if (!found?.length || (announced.has(name) && !stepsBack)) return;
  announced.add(name);
  announce(t("mistake", { word: finding.word, fix: fixLabel(found[0]) }));
}

function update() {
  const all = findings();
  const nearest = Math.max(
    0,
    all.findLastIndex(({ start }) => start <= editor.cursor),
  );
  const chosen = all.length ? all.at((nearest - stepsBack) % all.length) : undefined;
  if (!isSame(chosen, current)) fixes = null;
  current = chosen;
  // A finding's range is only good for the text that was checked; the next check follows soon.
  if (current && !fixes && current.text === editor.text) loadFixes(current);
  showMarks(all.map(({ start, end }) => ({ start, end, current: start === current.start })));
  paint();
}

findingsChanged.listen(update);
settled.listen(() => {
  if (!stepsBack) return;
  stepsBack = 0;
  update();
});

preferencesChanged.listen(() => {
  slots = FIX_KEYS.map((number, index) => makeSlot(number, () => take(index)));
  bar.replaceChildren(label, ...slots, addButton, ignoreButton, earlierButton);
  translate(bar);
  paint();
});
