// The text, its cursor and its history. Every change, typed or chosen, passes through here.
//
// The history is the pad's own: a browser forgets its undo steps once a script edits the field.
import { signal } from "../base/signal.js";
import { difference, shifted } from "../base/splice.js";
import { excerpt, field } from "./excerpt.js";

const LONGEST_HISTORY = 1000;

/** Emitted for each splice, with the text `before` it. */
export const edited = signal();
/** Emitted once the text or the cursor has come to rest somewhere new. */
export const settled = signal();

/** Steps: `{splices, from, to, typed, keysSaved}`; `from` and `to` are cursor offsets. */
let done = [];
let undone = [];
let selection = [0, 0];

function note(splice) {
  const before = editor.text;
  const { start, removed, inserted } = splice;
  editor.text = before.slice(0, start) + inserted + before.slice(start + removed.length);
  edited.emit({ before, ...splice });
}

function write(splice) {
  note(splice);
  excerpt.apply(splice, editor.text);
}

function settle() {
  selection = excerpt.selection();
  if (editor.anchor === editor.cursor) excerpt.placeCursor(editor.text, editor.cursor);
  settled.emit();
}

function remember(splice, to, { typed = false, amends = false, keysSaved = 0 }) {
  const last = done.at(-1);
  const continuesWord = typed && last?.typed && last.to === splice.start && splice.inserted.trim();
  if (last && (amends || continuesWord)) {
    last.splices.push(splice);
    last.to = to;
  } else {
    done.push({ splices: [splice], from: editor.cursor, to, typed, keysSaved });
    if (done.length > LONGEST_HISTORY) done.shift();
  }
  editor.keysSaved += keysSaved;
  undone = [];
}

export const editor = {
  text: "",
  keysSaved: 0,

  /** The start of the selection, and its end. They are equal when nothing is selected. */
  get anchor() {
    return selection[0];
  },
  get cursor() {
    return selection[1];
  },

  load(text) {
    write({ start: 0, removed: editor.text, inserted: text });
    field.readOnly = false;
    done = [];
    editor.moveTo(text.length);
  },

  moveTo(offset) {
    excerpt.placeCursor(editor.text, offset);
    settle();
  },

  /** One step of undo, unless it `amends` the last. The cursor keeps its place unless given. */
  replace(start, end, inserted, { cursor, ...step } = {}) {
    if (field.readOnly) return;
    const splice = { start, removed: editor.text.slice(start, end), inserted };
    const to = cursor ?? shifted(editor.cursor, splice);
    remember(splice, to, step);
    write(splice);
    editor.moveTo(to);
  },

  become(text) {
    const { start, removed, inserted } = difference(editor.text, text);
    const cursor = editor.cursor === editor.text.length ? text.length : undefined;
    if (removed || inserted) editor.replace(start, start + removed.length, inserted, { cursor });
  },

  undo() {
    const step = done.pop();
    if (!step) return;
    for (const { start, removed, inserted } of step.splices.toReversed()) {
      write({ start, removed: inserted, inserted: removed });
    }
    undone.push(step);
    editor.keysSaved -= step.keysSaved;
    editor.moveTo(step.from);
  },

  redo() {
    const step = undone.pop();
    if (!step) return;
    step.splices.forEach(write);
    done.push(step);
    editor.keysSaved += step.keysSaved;
    editor.moveTo(step.to);
  },

  /** Catch up with the field's selection, of which the browser tells only later. */
  followSelection() {
    const moved = excerpt.selection().some((end, index) => end !== selection[index]);
    if (moved && !excerpt.isChanging()) settle();
  },
};

// What the browser did by itself: most keys, pasting, dictation, an input method.
field.addEventListener("input", ({ inputType }) => {
  const splice = excerpt.takeInput();
  remember(splice, excerpt.selection()[1], { typed: inputType === "insertText" });
  note(splice);
  settle();
});

document.addEventListener("selectionchange", editor.followSelection);
