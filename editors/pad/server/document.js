// The text as an LSP document: keeps the server's copy equal to the page's.
import { signal } from "../base/signal.js";
import { edited, editor } from "../writing/editor.js";
import { disconnected, Offline, request, tell } from "./connection.js";

/** Emitted when what the server has said of the text no longer holds. */
export const outdated = signal();

let opened = null;
let version = 0;
let indexed = { text: "", starts: [0] };

function lineStarts(text) {
  if (text !== indexed.text) {
    const starts = [0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
    indexed = { text, starts };
  }
  return indexed.starts;
}

export function toPosition(offset, text = editor.text) {
  const starts = lineStarts(text);
  const line = starts.findLastIndex((start) => start <= offset);
  return { line, character: offset - starts[line] };
}

export function toOffsets(range, text = editor.text) {
  const offset = ({ line, character }) => lineStarts(text)[line] + character;
  return { start: offset(range.start), end: offset(range.end) };
}

/** Send a request about the document. */
export function ask(method, params) {
  if (!opened) return Promise.reject(new Offline());
  return request(method, { textDocument: { uri: opened }, ...params });
}

export function closeDocument() {
  if (opened) tell("textDocument/didClose", { textDocument: { uri: opened } });
  opened = null;
}

export function openDocument(uri) {
  if (opened) return;
  opened = uri;
  // With no language id, the server knows the format by the file's name.
  const textDocument = { uri, languageId: "", version: ++version, text: editor.text };
  tell("textDocument/didOpen", { textDocument });
  outdated.emit();
}

edited.listen(({ before, start, removed, inserted }) => {
  if (!opened) return;
  const range = {
    start: toPosition(start, before),
    end: toPosition(start + removed.length, before),
  };
  tell("textDocument/didChange", {
    textDocument: { uri: opened, version: ++version },
    contentChanges: [{ range, text: inserted }],
  });
});

disconnected.listen(closeDocument);
