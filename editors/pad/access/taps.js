// Clicks and touches: they leave the cursor in the text, and a tremor's second tap is dropped.
import { preferences } from "../base/preferences.js";

let lastTap = -Infinity;

addEventListener("mousedown", (event) => {
  if (event.target.closest("button, [data-row]")) event.preventDefault();
});

function guard(event) {
  // Switches, dwell and keys press buttons too, but their clicks have no count.
  if (!event.detail || !event.target.closest("button")) return;
  const now = performance.now();
  if (now - lastTap >= preferences.tapGuard * 1000) {
    lastTap = now;
  } else {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("click", guard, { capture: true });
