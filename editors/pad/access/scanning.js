// Row-column scanning over the page's own buttons.
//
// The markup decides all: a `data-row` is a row, the round begins at the `data-scan-start` on
// show, and a `data-repeat` button keeps the highlight. So whatever has a button in a row can be
// reached by switch. The highlight is the attribute `data-scan`: "row", "item", or "leave" for
// the step after a row's last button, which leads back out to the rows.
import { isShown } from "../base/dom.js";
import { signal } from "../base/signal.js";

/** Emitted with the button or row that the highlight has moved to. */
export const highlighted = signal();

let place = null;

const scope = () => document.querySelector("dialog[open]") ?? document;
const buttonsOf = (row) => [...row.querySelectorAll("button:enabled")].filter(isShown);
// A row that the server fills is scanned even when empty, so that the rhythm stays the same.
const isUsable = (row) => isShown(row) && row.matches("[aria-busy], :has(button:enabled)");

function rows() {
  const all = [...scope().querySelectorAll("[data-row]")];
  const start = all.findIndex((row) => row.matches("[data-scan-start]") && isShown(row));
  return [...all.slice(start), ...all.slice(0, start)].filter(isUsable);
}

function highlight(target, kind) {
  stop();
  place = target;
  target.dataset.scan = kind;
  target.scrollIntoView({ block: "nearest" });
  highlighted.emit(target);
}

/** Whether the page has changed under the highlight. */
export const isLost = () => !place || !scope().contains(place) || !isShown(place);

export function stop() {
  place?.removeAttribute("data-scan");
  place = null;
}

export function restart() {
  highlight(rows()[0], "row");
}

/** Move the highlight on. Return whether that began a new round. */
export function step() {
  const all = rows();
  if (isLost()) {
    restart();
  } else if (place.dataset.scan === "item") {
    const row = place.closest("[data-row]");
    const follows = (other) =>
      place.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
    const following = buttonsOf(row).find(follows);
    highlight(following ?? row, following ? "item" : "leave");
  } else if (place.dataset.scan === "leave") {
    enter(place);
  } else {
    highlight(all[(all.indexOf(place) + 1) % all.length], "row");
  }
  return place === all[0] || place.dataset.scan === "leave";
}

function enter(row) {
  const [first] = buttonsOf(row);
  if (first) highlight(first, "item");
  else restart();
}

function press(target) {
  const row = target.closest("[data-row]");
  target.click();
  // The press may have turned scanning off.
  if (place !== target) return;
  if (isLost()) restart();
  else if (target.matches("[data-repeat]:enabled")) highlight(target, "item");
  else if (row.closest(".panel") && !target.matches("[aria-controls]")) highlight(row, "row");
  else restart();
}

export function select() {
  if (isLost() || place.dataset.scan === "leave") restart();
  else if (place.dataset.scan === "item") press(place);
  else enter(place);
}
