// Saving as the user types, and meeting changes made elsewhere.
//
// Invariant: a save names the revision that it replaces, and the server refuses any other. So
// text from a second tab or another program is replaced only after the user has chosen that.
import { byId } from "../base/dom.js";
import { job } from "../base/job.js";
import { notify, warn } from "../base/notices.js";
import { difference } from "../base/splice.js";
import { t, translate } from "../base/strings.js";
import { chooseVersion, showVersions } from "../panels/conflict.js";
import { edited, editor } from "../writing/editor.js";
import { claimBackups, dropBackup, fingerprint, writeBackup } from "./backup.js";
import { connected, Offline, request } from "./connection.js";
import { closeDocument, openDocument } from "./document.js";

const POLL_MS = 1500;

/** What the server is known to hold: `{uri, name, text, revision}`. */
let stored = null;
/** Fingerprints of the stored texts that the page's text grew from. */
let ancestors = [];
/** What the server holds instead, while the user is choosing. */
let rival = null;

const isSaved = () => !rival && editor.text === stored.text;

// A save costs the whole text, so a long one is saved less often: a megabyte every two seconds.
// Even a short one lets the predictions go first.
const pauseMs = () => 40 + editor.text.length / 500;

function showState(key) {
  byId("save-state").dataset.text = key;
  translate(document.querySelector("header"));
}

/** Return whether the text would outlast the page. */
function backUp() {
  if (stored && !isSaved()) return writeBackup(stored.uri, editor.text, ancestors);
  if (stored) dropBackup(stored.uri);
  return true;
}

function buildOn(latest) {
  stored = latest;
  ancestors = [fingerprint(latest.text)];
  backUp();
}

/** Text from elsewhere is opened afresh, so that the server does not learn it as typed here. */
function adopt(text) {
  closeDocument();
  editor.become(text);
  openDocument(stored.uri);
}

async function settleConflict() {
  const { text, rejected } = await chooseVersion();
  const latest = rival;
  try {
    if (rejected) await request("pad/archive", { text: rejected });
    adopt(text);
    buildOn(latest);
  } finally {
    // If the copy could not be kept, the next look at the file asks again.
    rival = null;
    synchronise();
  }
}

function meet(latest) {
  const isOurs = latest.text === editor.text || ancestors.includes(fingerprint(latest.text));
  if (isOurs && !rival) {
    stored = latest;
    // Until the text is saved its ancestors are kept: a closed page's save may yet reach the disk.
    if (isSaved()) buildOn(latest);
    else synchronise();
  } else if (isSaved() && !difference(editor.text, latest.text).removed) {
    adopt(latest.text);
    buildOn(latest);
    notify(t("addedElsewhere"));
  } else {
    showVersions(editor.text, latest.text);
    if (!rival) settleConflict();
    rival = latest;
    backUp();
  }
}

function begin(latest) {
  byId("file").textContent = latest.name;
  document.title = latest.name ? `${latest.name} – Foreword` : "Foreword";
  const unsaved = claimBackups(latest.uri, latest.text);
  editor.load((unsaved ?? latest).text);
  // Until `meet` has judged the unsaved text, no revision fits and nothing can be saved.
  stored = { ...latest, revision: "" };
  ancestors = unsaved?.ancestors ?? [];
}

async function load() {
  const latest = await request("pad/load", { revision: (rival ?? stored)?.revision ?? "" });
  if (!latest) return;
  if (!stored) begin(latest);
  // The pad was started again on another file. This text's backup waits for its own file.
  if (latest.uri !== stored.uri) location.reload();
  else meet(latest);
}

/** Return whether the server took the text. */
async function save() {
  const { text } = editor;
  // A save may reach the disk though its answer never comes, so each one sent is remembered.
  ancestors = [...new Set([...ancestors, fingerprint(text)])];
  backUp();
  const revision = await request("pad/save", { revision: stored.revision, text });
  if (revision) buildOn({ ...stored, text, revision });
  return Boolean(revision);
}

const synchronise = job(async () => {
  try {
    const justSaved = stored && !rival && !isSaved() && (await save());
    if (!justSaved) await load();
    openDocument(stored.uri);
    warn("saving");
    showState(isSaved() ? "saved" : rival ? "notSaved" : "saving");
  } catch (error) {
    if (!(error instanceof Offline)) warn("saving", t("saveFailed", { reason: error.message }));
    if (!stored || !isSaved()) showState("notSaved");
  }
}, pauseMs);

// A job of its own, since it must go on while the server does not answer.
const backUpSoon = job(backUp, pauseMs);

connected.listen(synchronise);
edited.listen(() => {
  showState("saving");
  backUpSoon();
  synchronise();
});
setInterval(synchronise, POLL_MS);
addEventListener("focus", synchronise);
addEventListener("pagehide", backUp);
addEventListener("beforeunload", (event) => {
  if (!backUp()) event.preventDefault();
});
