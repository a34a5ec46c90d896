// A switch user who never errs, for pad_scanning.py. It runs in the page, sees only the buttons
// and the highlight, and acts only through the two switches. Its steps are the ones that the
// clock would make for a user of one switch.
async (lines) => {
  const field = document.querySelector("textarea");
  const bar = document.getElementById("predictions");
  const cost = { steps: 0, presses: 0 };

  const settle = async () => {
    do await new Promise((resolve) => setTimeout(resolve));
    while (bar.ariaBusy === "true");
  };
  const hit = (key) => {
    for (const type of ["keydown", "keyup"])
      field.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }));
    cost[key === " " ? "steps" : "presses"]++;
  };
  async function choose(target) {
    for (const kind of ["row", "item"]) {
      for (let i = 0; target.closest("[data-scan]")?.dataset.scan !== kind; i++) {
        if (i > 40) throw new Error(`The scan never came to ${target.textContent}`);
        hit(" ");
      }
      hit("Enter");
    }
    await settle();
  }

  const keysFor = (character) =>
    [...document.querySelectorAll("#keyboard [data-key]")].filter(
      (key) => key.dataset.key === character,
    );
  async function typeCharacter(character) {
    const onShow = () => keysFor(character).find((key) => key.checkVisibility());
    if (!onShow()) await choose(document.querySelector("[data-toggle=symbols]"));
    await choose(onShow());
  }

  /** The longest prediction that is just what comes next, in whole words. */
  function predictionFor(written, line) {
    const start = written.search(/[\p{L}']*$/u);
    const fits = ({ dataset: { word } }) =>
      line.startsWith(word.toLowerCase(), start) &&
      !/[\p{L}\d']/u.test(line[start + word.length]) &&
      (start + word.length > written.length || line[written.length] === " ");
    const right = [...bar.querySelectorAll("button:enabled")].filter(fits);
    return right.sort((a, b) => b.dataset.word.length - a.dataset.word.length)[0];
  }

  for (const line of lines) {
    const from = field.value.length;
    for (let written = ""; written !== line; written = field.value.slice(from).toLowerCase()) {
      const next = line[written.length];
      if (line.startsWith(written)) {
        const prediction = predictionFor(written, line);
        await (prediction ? choose(prediction) : typeCharacter(next));
      } else if (line.startsWith(written.slice(0, -1)) && written.endsWith(" ")) {
        // The pad's own space is not wanted. Most punctuation takes it back by itself.
        const wanted = line[written.length - 1];
        if (/[.,!?:;)'\n-]/.test(wanted)) await typeCharacter(wanted);
        else {
          await choose(document.querySelector("#keyboard [data-repeat]"));
          while (!document.querySelector("[data-scan=leave]")) hit(" ");
          hit("Enter");
        }
      } else {
        throw new Error(`Wanted ${line}, but wrote ${written}`);
      }
    }
  }
  return cost;
};
