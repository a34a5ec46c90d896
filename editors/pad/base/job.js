/**
 * Return a function that asks for `work` to be done after `delayMs()`.
 * Runs never overlap, and all who ask during a run share one further run.
 */
export function job(work, delayMs) {
  let wanted = false;
  let running = false;
  return async function ask() {
    wanted = true;
    if (running) return;
    running = true;
    await new Promise((resolve) => setTimeout(resolve, delayMs()));
    wanted = false;
    try {
      await work();
    } finally {
      running = false;
      if (wanted) ask();
    }
  };
}
