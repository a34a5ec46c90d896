// The browser's speech. Only voices that run on this machine are used: the others would send
// the text to their maker.
import { notify } from "../base/notices.js";
import { preferences } from "../base/preferences.js";
import { locale, t } from "../base/strings.js";
import { field } from "../writing/excerpt.js";
import { highlighted } from "./scanning.js";

const synthesis = window.speechSynthesis;
// Browsers load their voices only once they are asked for.
synthesis?.getVoices();

function localVoice(language) {
  const tag = (voice) => voice.lang.replace("_", "-").toLowerCase();
  const wanted = language.toLowerCase();
  const voices = (synthesis?.getVoices() ?? [])
    .filter((voice) => voice.localService && tag(voice).split("-")[0] === wanted.split("-")[0])
    .sort((a, b) => b.default - a.default);
  return voices.find((voice) => tag(voice) === wanted) ?? voices[0];
}

export const stopSpeaking = () => synthesis?.cancel();

/** Say each of `parts`, in place of whatever is being said. */
function speak(parts, language = field.lang || locale()) {
  stopSpeaking();
  const voice = localVoice(language);
  if (!voice) return notify(t("noVoice"));
  for (const part of parts.filter((text) => text.trim())) {
    const utterance = new SpeechSynthesisUtterance(part);
    synthesis.speak(
      Object.assign(utterance, { voice, lang: voice.lang, rate: preferences.speechRate / 100 }),
    );
  }
}

/** Voices refuse long texts, so each sentence is an utterance of its own. */
export function speakText(text) {
  const sentences = new Intl.Segmenter(field.lang || undefined, { granularity: "sentence" });
  speak(Array.from(sentences.segment(text), ({ segment }) => segment));
}

/** Spelling a word out tells "their" from "there". Capitals keep "a" from being an article. */
export function speakWords(words, { spelled = false } = {}) {
  const letters = (word) =>
    Array.from(word.toUpperCase(), (letter) => (/['’]/.test(letter) ? t("apostrophe") : letter));
  speak(words.flatMap((word) => (spelled ? [word, letters(word).join(", ")] : [word])));
}

/** Say what the pointer, the focus or the scan has come to. A row is known by its first button. */
function speakTarget(target) {
  if (preferences.speakChoices === "never" || !target) return;
  if (target.dataset.scan === "leave") return speak([t("leaveRow")], locale());
  const chosen = target.querySelector("button:enabled") ?? target;
  const { word } = chosen.dataset;
  if (word)
    speakWords([word], {
      spelled: chosen === target && preferences.speakChoices === "sayAndSpell",
    });
  else speak([target.ariaLabel ?? chosen.textContent], chosen.closest("[lang]").lang);
}

highlighted.listen(speakTarget);
addEventListener("focusin", ({ target }) => speakTarget(target.closest("button")));
addEventListener("pointerover", ({ target, relatedTarget }) => {
  const entered = target.closest("button:enabled");
  if (!entered?.contains(relatedTarget)) speakTarget(entered);
});
