// Panels take the place of the predictions and the keyboard, one at a time, and never hide the
// text. They hold nothing but rows of buttons, so every way in can work them.
import { button, byId, element } from "../base/dom.js";
import { field } from "../writing/excerpt.js";

let open = null;

function show(chosen) {
  const focusWasInside = open?.section.contains(document.activeElement);
  open = chosen;
  for (const { section, opener } of panels) {
    section.hidden = section !== open?.section;
    opener.ariaExpanded = String(!section.hidden);
  }
  byId("writing").hidden = Boolean(open);
  open?.onOpen();
  // Only one who came by Tab has the focus on the button; the others keep their cursor in view.
  if (open?.opener === document.activeElement)
    open.section.querySelector("button:enabled:not([hidden])")?.focus();
  else if (!open || focusWasInside) field.focus({ preventScroll: true });
}

const panels = [];

export const closePanel = () => show(null);

/** Add a panel. Return the button that opens and closes it. */
export function addPanel(name, children, onOpen = () => {}) {
  const id = `${name}-panel`;
  const section = element(
    "section",
    { id, class: "panel", "data-name": name, hidden: true },
    ...children,
  );
  section.querySelector("[data-row]").dataset.scanStart = "";
  const opener = button({
    "data-text": name,
    "aria-controls": id,
    "aria-expanded": "false",
    onclick: () => show(section.hidden ? panel : null),
  });
  const panel = { section, opener, onOpen };
  panels.push(panel);
  byId("panels").append(section);
  return opener;
}

/** A button with a fixed text. One that `repeats` keeps the highlight, and dwells again. */
export const action = (name, onclick, { repeats = false } = {}) =>
  button({ "data-text": name, "data-repeat": repeats, onclick });

/** A row with a name before its buttons. */
export function namedRow(name, ...children) {
  return element(
    "div",
    { role: "group", class: "named-row", "data-name": name, "data-row": true },
    element("span", { class: "row-name", "data-text": name }),
    ...children,
  );
}
