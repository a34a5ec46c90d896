// An unseen copy of the field's text, behind it, one element a line. A field can neither mark
// words nor say where its cursor is; the copy does both, and gives the field its height.
import { byId, element } from "../base/dom.js";
import { preferencesChanged } from "../base/preferences.js";
import { sharedEnds } from "../base/splice.js";
import { editor, settled } from "./editor.js";
import { excerpt } from "./excerpt.js";

const backdrop = byId("backdrop");
const paper = byId("paper");

let marks = [];
/** What each line's element shows, so that only those that differ are made again. */
let drawn = [];
let offsetToShow = null;
let frame = 0;

/** The lines, as `{start, text, marks}`. */
function lines() {
  let { start } = excerpt;
  let nextMark = 0;
  return excerpt.text.split("\n").map((text) => {
    const line = { start, text, marks: [] };
    start += text.length + 1;
    while (marks[nextMark]?.start < start) {
      const { start: from, end, current } = marks[nextMark++];
      line.marks.push({ from: from - line.start, to: end - line.start, current });
    }
    return line;
  });
}

function lineElement(line) {
  const made = element("div");
  let at = 0;
  for (const { from, to, current } of line.marks) {
    const word = line.text.slice(Math.max(at, from), to);
    made.append(line.text.slice(at, from), element("mark", { class: current && "current" }, word));
    at = Math.max(at, to);
  }
  // The zero-width space gives an empty line its height, and the cursor there a place.
  made.append(`${line.text.slice(at)}\u200b`);
  return made;
}

function scrollTo(line, column) {
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && column >= walker.currentNode.length)
    column -= walker.currentNode.length;
  const range = new Range();
  range.setStart(walker.currentNode, column);
  range.setEnd(walker.currentNode, column + 1);
  const place = range.getBoundingClientRect();
  const view = paper.getBoundingClientRect();
  const margin = Math.min(place.height, (view.height - place.height) / 2);
  if (place.bottom + margin > view.bottom) paper.scrollTop += place.bottom + margin - view.bottom;
  else if (place.top - margin < view.top) paper.scrollTop += place.top - margin - view.top;
}

function draw() {
  frame = 0;
  const all = lines();
  const wanted = all.map(({ text, marks }) =>
    marks.length ? `${text}\n${JSON.stringify(marks)}` : text,
  );
  const { head, tail } = sharedEnds(drawn, wanted);
  const stale = new Range();
  stale.setStart(backdrop, head);
  stale.setEnd(backdrop, drawn.length - tail);
  stale.deleteContents();
  const fresh = new DocumentFragment();
  for (const line of all.slice(head, all.length - tail)) fresh.append(lineElement(line));
  backdrop.insertBefore(fresh, backdrop.children[head] ?? null);
  drawn = wanted;

  if (offsetToShow === null) return;
  const index = all.findLastIndex(({ start }) => start <= offsetToShow);
  scrollTo(backdrop.children[index], offsetToShow - all[index].start);
  offsetToShow = null;
}

function drawSoon() {
  frame ||= requestAnimationFrame(draw);
}

/** Mark these sorted spans: `{start, end, current}`. */
export function showMarks(spans) {
  marks = spans;
  drawSoon();
}

export function showOffset(offset) {
  offsetToShow = offset;
  drawSoon();
}

function showCursor() {
  // While the user selects, the browser scrolls to the end that moves.
  if (editor.anchor === editor.cursor) showOffset(editor.cursor);
  else drawSoon();
}

settled.listen(showCursor);
preferencesChanged.listen(showCursor);
new ResizeObserver(showCursor).observe(paper);
