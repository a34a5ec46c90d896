// The keystrokes that the pad spares: the space after a choice, and a sentence's capital.
import { byId } from "../base/dom.js";
import { preferences, preferencesChanged } from "../base/preferences.js";
import { locale, t } from "../base/strings.js";
import { editor, settled } from "./editor.js";
import { field } from "./excerpt.js";
import { outlookNow } from "./outlook.js";
import { previous } from "./segments.js";

// Marks that take back the pad's space: those that want one after them, and those that do not.
const CLOSING = /^[.,!?:;)\]…]$/;
const JOINING = /^['’\n-]$/;

/** Whether the cursor stands right after a space that the pad wrote. */
let afterOwnSpace = false;
/** The place and letter of the pad's last capital. Typed there again, the small letter is meant. */
let lastCapital = "";

/** Put a prediction or a phrase in place of `start` to `end`, with a space after it. */
export function accept(start, end, text) {
  const following = editor.text.charAt(end);
  const isBeforeClitic = /^['’]\p{L}{1,2}(?!\p{L})/u.test(editor.text.slice(end, end + 4));
  const inserted = CLOSING.test(following) || isBeforeClitic ? text : `${text} `;
  const keysSaved = Math.max(0, inserted.length - (editor.cursor - start) - 1);
  const cursor = start + inserted.length;
  editor.replace(start, following === " " ? end + 1 : end, inserted, { cursor, keysSaved });
  afterOwnSpace = inserted !== text;
}

/** Return whether `character` was dealt with here, for coming after the pad's own space. */
function typeAfterOwnSpace(character) {
  if (!afterOwnSpace) return false;
  if (character === " ") {
    afterOwnSpace = false;
    return true;
  }
  if (!CLOSING.test(character) && !JOINING.test(character)) return false;
  const start = editor.cursor - 1;
  const inserted = CLOSING.test(character) ? `${character} ` : character;
  editor.replace(start, editor.cursor, inserted, { cursor: start + inserted.length });
  afterOwnSpace = inserted !== character;
  return true;
}

/**
 * Call just before `letter` is written, and call the result just after. The server knows where
 * a sentence starts; it has mostly answered by now, and if not the capital comes a moment late.
 */
function prepareCapital(letter) {
  const { anchor: offset, cursor } = editor;
  const capital = letter.toLocaleUpperCase(field.lang || undefined);
  if (!preferences.capitals || capital === letter || offset !== cursor) return () => {};
  const outlook = outlookNow();
  return async () => {
    if (!(await outlook)?.startsSentence || !editor.text.startsWith(letter, offset)) return;
    const refused = lastCapital === `${offset}${letter}`;
    lastCapital = refused ? "" : `${offset}${letter}`;
    if (!refused) editor.replace(offset, offset + letter.length, capital, { amends: true });
  };
}

/** Type as the real keyboard does. */
export function type(character) {
  if (typeAfterOwnSpace(character)) return;
  const capitalise = prepareCapital(character);
  const cursor = editor.anchor + character.length;
  editor.replace(editor.anchor, editor.cursor, character, { cursor, typed: true });
  capitalise();
}

/** Delete the selection, or else back to the start of a "grapheme" or a "word". */
export function erase(granularity) {
  const start = editor.anchor < editor.cursor ? editor.anchor : (previous(granularity)?.start ?? 0);
  if (start < editor.cursor) editor.replace(start, editor.cursor, "");
}

let afterInput = null;

field.addEventListener("beforeinput", (event) => {
  editor.followSelection();
  const typed = { insertText: event.data, insertLineBreak: "\n" }[event.inputType];
  const history = { historyUndo: editor.undo, historyRedo: editor.redo }[event.inputType];
  history?.();
  if (history || (typed && typeAfterOwnSpace(typed))) event.preventDefault();
  else if (typed?.length === 1) afterInput = prepareCapital(typed);
});

field.addEventListener("input", () => {
  afterInput?.();
  afterInput = null;
});

function showKeysSaved() {
  byId("keys-saved").textContent = t("keysSaved", {
    count: editor.keysSaved.toLocaleString(locale()),
  });
}

settled.listen(() => {
  afterOwnSpace = false;
  showKeysSaved();
});
preferencesChanged.listen(showKeysSaved);
