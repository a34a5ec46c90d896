// The question of which version to keep, when the text was changed in two places.
import { byId, element } from "../base/dom.js";
import { difference } from "../base/splice.js";

const CONTEXT = 50;
const LONGEST_PREVIEW = 200;

const dialog = byId("conflict");
let versions;

function preview(text, start, { length }) {
  const shown = Math.min(length, LONGEST_PREVIEW);
  const end = start + shown + (shown < length ? 0 : CONTEXT);
  return [
    (start > CONTEXT ? "…" : "") + text.slice(Math.max(0, start - CONTEXT), start),
    element("mark", {}, text.slice(start, start + shown)),
    text.slice(start + shown, end) + (end < text.length ? "…" : ""),
  ];
}

/** The lines that the two share stand once; of those that differ, theirs come before mine. */
function joined(mine, theirs) {
  if (!mine || !theirs) return mine + theirs;
  const { start, inserted } = difference(mine, theirs);
  const firstLine = start ? mine.lastIndexOf("\n", start - 1) + 1 : 0;
  const lineEnd = theirs.indexOf("\n", start + inserted.length);
  return `${lineEnd < 0 ? theirs : theirs.slice(0, lineEnd)}\n${mine.slice(firstLine)}`;
}

export function showVersions(mine, theirs) {
  versions = { mine, theirs };
  const { start, removed, inserted } = difference(mine, theirs);
  byId("conflict-mine").replaceChildren(...preview(mine, start, removed));
  byId("conflict-theirs").replaceChildren(...preview(theirs, start, inserted));
}

/** Resolve to the `text` to go on with, and the version `rejected`, if any. Escape keeps both. */
export async function chooseVersion() {
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const { mine, theirs } = versions;
  if (dialog.returnValue === "mine") return { text: mine, rejected: theirs };
  if (dialog.returnValue === "theirs") return { text: theirs, rejected: mine };
  return { text: joined(mine, theirs) };
}
