// The server's findings, kept on their words while the text changes round them.
import { job } from "../base/job.js";
import { signal } from "../base/signal.js";
import { shifted } from "../base/splice.js";
import { received, request } from "../server/connection.js";
import { ask, outdated, toOffsets } from "../server/document.js";
import { edited, editor, settled } from "./editor.js";
import { excerpt } from "./excerpt.js";

const CHECK_AFTER_MS = 120;

export const findingsChanged = signal();

/** Sorted `{start, end, word, diagnostic, text}`; `text` is what the diagnostic's range is in. */
let all = [];
/** The end of the last edit, until the cursor leaves it: the word there is not finished. */
let typingAt = -1;
const ignored = new Set();

/** Those to show. */
export const findings = () =>
  all
    .filter(({ start, end }) => start >= excerpt.start && end <= excerpt.end)
    .filter(({ end, word }) => end !== typingAt && !ignored.has(word));

export const check = job(
  async () => {
    const { text } = editor;
    const { items } = await ask("textDocument/diagnostic");
    if (text !== editor.text) return;
    all = items.map((diagnostic) => {
      const { start, end } = toOffsets(diagnostic.range);
      return { start, end, word: text.slice(start, end), diagnostic, text };
    });
    all.sort((a, b) => a.start - b.start);
    findingsChanged.emit();
  },
  () => CHECK_AFTER_MS,
);

/** A finding's fixes, best first: `{from, to, text}`, counted from its start. */
export async function fetchFixes({ start, diagnostic, text }) {
  const params = { range: diagnostic.range, context: { diagnostics: [diagnostic] } };
  const actions = (await ask("textDocument/codeAction", params)) ?? [];
  return actions
    .filter(({ edit }) => edit)
    .map(({ edit }) => {
      const [[{ range, newText }]] = Object.values(edit.changes);
      const span = toOffsets(range, text);
      return { from: span.start - start, to: span.end - start, text: newText };
    });
}

/** Stop marking the word until the page is loaded again. */
export function ignore({ word }) {
  ignored.add(word);
  findingsChanged.emit();
}

export async function addWord({ word }) {
  await request("workspace/executeCommand", {
    command: "foreword.addWord",
    arguments: [word, "personal"],
  });
  check();
}

edited.listen((splice) => {
  const editEnd = splice.start + splice.removed.length;
  // What was found in an unfinished word must not show once the next letter has come.
  all = all.filter(({ start, end }) => end !== typingAt && (end <= splice.start || start >= editEnd));
  for (const finding of all) {
    finding.end = shifted(finding.end, splice);
    finding.start = finding.end - finding.word.length;
  }
  typingAt = splice.start + splice.inserted.length;
  check();
});

settled.listen(() => {
  if (editor.cursor !== typingAt) typingAt = -1;
  findingsChanged.emit();
});
outdated.listen(check);
received.listen(({ method }) => {
  if (method === "workspace/diagnostic/refresh") check();
});
