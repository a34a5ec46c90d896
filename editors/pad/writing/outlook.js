// Asks the server, whenever the cursor comes to rest, what may be written there.
import { signal } from "../base/signal.js";
import { ask, outdated, toOffsets, toPosition } from "../server/document.js";
import { editor, settled } from "./editor.js";
import { field } from "./excerpt.js";

/** Emitted when the last outlook no longer holds. */
export const outlookAsked = signal();
/**
 * Emitted with `{cursor, words, pair, letters, startsSentence, language}`. A word, and the pair
 * if there is one, is `{start, end, text}`. The letters are the likeliest first.
 */
export const outlookArrived = signal();

let latest = Promise.resolve(null);

/** The outlook for the text and cursor as they are now; null if the server is away. */
export const outlookNow = () => latest.catch(() => null);

async function fetchOutlook() {
  const { text, cursor } = editor;
  const position = toPosition(cursor);
  const [completions, { pair, ...outlook }] = await Promise.all([
    ask("textDocument/completion", { position }),
    ask("pad/outlook", { position }),
  ]);
  const offer = ({ range, newText }) => ({ ...toOffsets(range, text), text: newText.trimEnd() });
  const words = completions.items.map(({ textEdit }) => offer(textEdit));
  return { ...outlook, cursor, words, pair: pair && offer(pair) };
}

async function refresh() {
  outlookAsked.emit();
  const asked = (latest = fetchOutlook());
  const outlook = await asked;
  if (asked !== latest) return;
  if (field.lang !== outlook.language) field.lang = outlook.language;
  outlookArrived.emit(outlook);
}

settled.listen(refresh);
outdated.listen(refresh);
