// The browser's copy of text that the server has not yet confirmed.
//
// Each page has a record of its own, so that two tabs never write over each other. A record
// names the stored texts that it grew from: finding one of those on disk is no conflict.

const PAGE_ID = crypto.randomUUID();
const prefix = (uri) => `foreword-unsaved-v1 ${uri} `;

/** FNV-1a, with the length. */
export function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}:${hash}`;
}

/** Return whether the browser had room for it. */
export function writeBackup(uri, text, ancestors) {
  try {
    localStorage.setItem(prefix(uri) + PAGE_ID, JSON.stringify({ text, ancestors }));
    return true;
  } catch {
    return false;
  }
}

export function dropBackup(uri) {
  localStorage.removeItem(prefix(uri) + PAGE_ID);
}

/** Take over what other pages left unsaved: `{text, ancestors}`, or null if there is nothing. */
export function claimBackups(uri, storedText) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix(uri)));
  const records = keys.map((key) => JSON.parse(localStorage.getItem(key)));
  const texts = [...new Set(records.map(({ text }) => text))].filter((text) => text !== storedText);
  // Several texts are joined, and having no ancestor they are put to the user as a conflict.
  const ancestors =
    texts.length === 1 ? records.find(({ text }) => text === texts[0]).ancestors : [];
  const claimed = texts.length ? { text: texts.join("\n\n"), ancestors } : null;
  keys.forEach((key) => localStorage.removeItem(key));
  if (claimed) writeBackup(uri, claimed.text, ancestors);
  return claimed;
}
