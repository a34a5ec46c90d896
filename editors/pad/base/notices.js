// Telling the user: a line that all can see, and one that only screen readers speak.
import { byId } from "./dom.js";

const NOTICE_MS = 8000;

const warnings = new Map();
let passing = "";
let timer;

function show() {
  const text = [...new Set([...warnings.values(), passing])].join(" ").trim();
  // Setting the same text again would make a screen reader repeat it.
  if (byId("notice").textContent !== text) byId("notice").textContent = text;
}

/** Show `text` for a while. */
export function notify(text) {
  passing = text;
  show();
  clearTimeout(timer);
  if (text) timer = setTimeout(() => notify(""), NOTICE_MS);
}

/** Show `text` until `warn` is called with the same topic and no text. */
export function warn(topic, text) {
  if (text) warnings.set(topic, text);
  else warnings.delete(topic);
  show();
}

export function announce(text) {
  byId("announcer").textContent = text;
}
