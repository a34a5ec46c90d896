// Preferences and phrases: fetched from the server, and sent back as they change.
import { job } from "../base/job.js";
import { notify } from "../base/notices.js";
import {
  adoptPreferences,
  DEFINITIONS,
  preferenceChosen,
  preferences,
} from "../base/preferences.js";
import { signal } from "../base/signal.js";
import { connected, Offline, request } from "./connection.js";
import { outdated } from "./document.js";

// How many completions to have in reserve when those passed over are left out.
const RESERVE = 20;

/** Emitted with the list of `{text, abbreviation}`. */
export const phrasesChanged = signal();
export const stateLoaded = signal();

let unsent = {};
let phrases = [];

/** The server's settings that follow from the pad's own. */
async function configure() {
  const { language, predictionCount, skipPassed } = preferences;
  const abbreviated = phrases.filter(({ abbreviation }) => abbreviation);
  await request("pad/configure", {
    language: language === "auto" ? null : language,
    suggestions: skipPassed ? RESERVE : predictionCount,
    abbreviations: Object.fromEntries(
      abbreviated.map(({ abbreviation, text }) => [abbreviation, text]),
    ),
  });
  outdated.emit();
}

/** A failure is shown, and the page carries on with what it has. */
async function attempt(method, params) {
  try {
    return await request(method, params);
  } catch (error) {
    if (error instanceof Offline) throw error;
    notify(error.message);
    return null;
  }
}

const sendPreferences = job(
  async () => {
    const changes = unsent;
    await Promise.all([configure(), attempt("pad/prefer", { changes })]);
    if (unsent === changes) unsent = {};
  },
  () => 0,
);

/** Save a phrase, or with an abbreviation of null forget it. */
export async function changePhrase(text, abbreviation) {
  phrases = (await attempt("pad/phrase", { text, abbreviation })) ?? phrases;
  await configure();
  phrasesChanged.emit(phrases);
}

preferenceChosen.listen((change) => {
  unsent = { ...unsent, ...change };
  sendPreferences();
});

connected.listen(async () => {
  const state = await request("pad/state");
  DEFINITIONS.language.choices = ["auto", ...state.languages];
  adoptPreferences({ ...state.preferences, ...unsent });
  phrases = state.phrases;
  phrasesChanged.emit(phrases);
  stateLoaded.emit();
  if (Object.keys(unsent).length) sendPreferences();
  else await configure();
});
