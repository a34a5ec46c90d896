// Making elements. Strings always become text nodes, so nothing here can parse markup.

export const byId = (id) => document.getElementById(id);

/** Attributes that are false or undefined are left out; `onclick` is the only listener. */
export function element(tag, { onclick, ...attributes } = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined)
      made.setAttribute(name, value === true ? "" : value);
  }
  if (onclick) made.addEventListener("click", () => onclick());
  made.append(...children);
  return made;
}

export const button = (attributes, ...children) =>
  element("button", { type: "button", ...attributes }, ...children);

/** Buttons that a switch scans as one row. */
export const row = (...children) => element("div", { "data-row": true }, ...children);

export const isShown = (target) => target.getClientRects().length > 0;
