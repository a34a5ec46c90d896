// The part of the text that is in the field: all of it, unless it is long.
//
// A browser lays a field's whole text out again for each key, which takes a tenth of a second
// for a megabyte. So a long text is shown an excerpt at a time, round the cursor.
import { byId } from "../base/dom.js";
import { difference } from "../base/splice.js";

const LONGEST = 30_000;
const REACH = 6000;
// The excerpt moves on when the cursor comes this near to a cut.
const MARGIN = 1500;

export const field = byId("text");

/** A place at or shortly before `offset` that follows a line end, or else a space. */
function cutNear(text, offset) {
  if (offset <= 0 || offset >= text.length) return Math.min(Math.max(offset, 0), text.length);
  const from = Math.max(0, offset - MARGIN);
  const before = text.slice(from, offset);
  const gap = [before.lastIndexOf("\n"), before.lastIndexOf(" ")].find((index) => index >= 0);
  return gap === undefined ? offset + (text.codePointAt(offset - 1) > 0xffff) : from + gap + 1;
}

/** All offsets are in the whole text. */
export const excerpt = {
  start: 0,
  text: "",

  get end() {
    return excerpt.start + excerpt.text.length;
  },

  selection: () => [field.selectionStart + excerpt.start, field.selectionEnd + excerpt.start],

  /** Whether the field has been changed by the browser, which has yet to tell of it. */
  isChanging: () => field.value !== excerpt.text,

  /** The splice that the browser has made in the field. */
  takeInput() {
    const splice = difference(excerpt.text, field.value, field.selectionEnd);
    excerpt.text = field.value;
    return { ...splice, start: splice.start + excerpt.start };
  },

  /** Follow a splice that has led to `text`. */
  apply({ start, removed, inserted }, text) {
    const [from, to] = [start - excerpt.start, start + removed.length - excerpt.start];
    if (from >= 0 && to <= excerpt.text.length && inserted.length <= LONGEST) {
      field.setRangeText(inserted, from, to);
      excerpt.text = field.value;
    } else {
      excerpt.centre(text, start + inserted.length);
    }
  },

  centre(text, offset) {
    const reach = text.length <= LONGEST ? LONGEST : REACH;
    excerpt.start = cutNear(text, offset - reach);
    field.value = excerpt.text = text.slice(excerpt.start, cutNear(text, offset + reach));
  },

  placeCursor(text, offset) {
    const nearStart = excerpt.start > 0 && offset < excerpt.start + MARGIN;
    const nearEnd = excerpt.end < text.length && offset > excerpt.end - MARGIN;
    if (nearStart || nearEnd || excerpt.text.length > LONGEST) excerpt.centre(text, offset);
    // Setting it needlessly would end what an input method is composing.
    if (excerpt.selection().some((end) => end !== offset)) {
      field.setSelectionRange(offset - excerpt.start, offset - excerpt.start);
    }
  },
};
