// What the user should know of the server: that it is away, its messages, its neural model.
import { byId } from "../base/dom.js";
import { notify, warn } from "../base/notices.js";
import { t, translate } from "../base/strings.js";
import { disconnected, Offline, received, request } from "./connection.js";
import { stateLoaded } from "./state.js";

// The neural model takes a while to load, and may stop.
const POLL_MS = 5000;
const NEURAL_TEXTS = {
  off: "neuralOff",
  starting: "neuralStarting",
  on: "neuralOn",
  failed: "neuralFailed",
};

async function showNeural() {
  const { neural } = await request("foreword/status");
  byId("neural").dataset.text = NEURAL_TEXTS[neural];
  translate(document.querySelector("header"));
}

// The page is hidden until its theme is known, so that it never flashes in another.
function reveal() {
  if (!document.documentElement.classList.contains("loading")) return;
  translate();
  document.documentElement.classList.remove("loading");
  byId("text").focus({ preventScroll: true });
}

stateLoaded.listen(() => {
  warn("connection");
  reveal();
  showNeural();
});

disconnected.listen(() => {
  warn("connection", t("offline"));
  reveal();
});

received.listen(({ method, params }) => {
  if (method === "window/showMessage") notify(params.message);
});

// A failure that no one waits for is shown, and never leaves the page blank.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Offline) return event.preventDefault();
  notify(event.reason.message);
  reveal();
});

setInterval(showNeural, POLL_MS);
