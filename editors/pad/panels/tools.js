// The toolbar, and the two panels that are plain lists of actions: speaking and editing.
import { restButton } from "../access/dwell.js";
import { speakText, speakWords, stopSpeaking } from "../access/speech.js";
import { byId, element } from "../base/dom.js";
import { notify } from "../base/notices.js";
import { prefer, preferences, preferencesChanged } from "../base/preferences.js";
import { t } from "../base/strings.js";
import { request } from "../server/connection.js";
import { editor } from "../writing/editor.js";
import { shownPredictions } from "../writing/predictions.js";
import { meant, next, previous } from "../writing/segments.js";
import { erase } from "../writing/typing.js";
import { action, addPanel, closePanel, namedRow } from "./panel.js";
import { phrasesButton } from "./phrases.js";
import { settingsButton } from "./settings.js";

const REPEATS = { repeats: true };

async function copy() {
  const text = editor.text.slice(editor.anchor, editor.cursor) || editor.text;
  notify(
    t(
      await navigator.clipboard.writeText(text).then(
        () => "copied",
        () => "copyFailed",
      ),
    ),
  );
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.text], { type: "text/plain;charset=utf-8" }));
  element("a", { href, download: byId("file").textContent || "foreword.txt" }).click();
  URL.revokeObjectURL(href);
}

async function startAfresh() {
  const { text } = editor;
  try {
    if (text.trim()) notify(t("archived", { path: await request("pad/archive", { text }) }));
  } catch {
    return notify(t("notCleared"));
  }
  if (text === editor.text) editor.become("");
  closePanel();
}

const speakButton = addPanel("speak", [
  namedRow(
    "read",
    action("sentence", () => speakText(meant("sentence"))),
    action("word", () => speakWords([meant("word")])),
    action("everything", () => speakText(editor.text)),
    action("predictions", () => speakWords(shownPredictions())),
    action("stop", stopSpeaking),
  ),
  namedRow(
    "spellOut",
    action("word", () => speakWords([meant("word")], { spelled: true })),
    action("predictions", () => speakWords(shownPredictions(), { spelled: true })),
  ),
]);

const UNITS = { letter: "grapheme", word: "word", sentence: "sentence" };
const moves = (offsetOf) =>
  Object.entries(UNITS).map(([name, unit]) =>
    action(name, () => editor.moveTo(offsetOf(unit)), REPEATS),
  );

const editButton = addPanel("edit", [
  namedRow(
    "back",
    ...moves((unit) => previous(unit)?.start ?? 0),
    action("toStart", () => editor.moveTo(0)),
  ),
  namedRow(
    "forward",
    ...moves((unit) => next(unit)?.end ?? editor.text.length),
    action("toEnd", () => editor.moveTo(editor.text.length)),
  ),
  namedRow(
    "erase",
    ...Object.entries(UNITS).map(([name, unit]) => action(name, () => erase(unit), REPEATS)),
  ),
  namedRow(
    "wholeText",
    action("redo", editor.redo, REPEATS),
    action("download", download),
    action("startAfresh", startAfresh),
  ),
]);

const keyboardButton = action("keyboard", () => {
  closePanel();
  prefer("keyboard", !preferences.keyboard);
});

byId("tools").append(
  action("undo", editor.undo, REPEATS),
  speakButton,
  action("copy", copy),
  phrasesButton,
  editButton,
  keyboardButton,
  restButton,
  settingsButton,
);

preferencesChanged.listen(() => {
  keyboardButton.ariaPressed = String(preferences.keyboard);
  // Dwell and switches have no other way to write.
  keyboardButton.hidden = preferences.input !== "direct";
});
