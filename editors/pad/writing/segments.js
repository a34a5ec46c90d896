// Letters, words and sentences round the cursor, as the browser finds them.
import { editor } from "./editor.js";
import { field } from "./excerpt.js";

// No sentence is longer, and the cost stays the same in any length of text.
const REACH = 2000;

/** Segments near the cursor, as `{start, end, text, isWordLike}`. */
function segments(granularity) {
  const from = Math.max(0, editor.cursor - REACH);
  const near = editor.text.slice(from, editor.cursor + REACH);
  const found = new Intl.Segmenter(field.lang || undefined, { granularity }).segment(near);
  return Array.from(found, ({ index, segment, isWordLike }) => ({
    start: from + index,
    end: from + index + segment.length,
    text: segment,
    isWordLike,
  }));
}

function units(granularity) {
  const found = segments(granularity);
  if (granularity === "word") return found.filter(({ isWordLike }) => isWordLike);
  return granularity === "sentence" ? found.filter(({ text }) => text.trim()) : found;
}

/** The "grapheme", "word" or "sentence" that the cursor is in, or else the last before it. */
export const previous = (granularity) =>
  units(granularity).findLast(({ start }) => start < editor.cursor);

/** Likewise, or else the first after it. */
export const next = (granularity) => units(granularity).find(({ end }) => end > editor.cursor);

/** The text that the user means: the selection, or else the unit at the cursor. */
export function meant(granularity) {
  const selected = editor.text.slice(editor.anchor, editor.cursor);
  return (selected || (previous(granularity) ?? next(granularity))?.text || "").trim();
}
