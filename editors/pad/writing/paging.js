// The buttons that lead to the rest of a text that is too long to be shown whole.
import { byId } from "../base/dom.js";
import { editor, settled } from "./editor.js";
import { excerpt } from "./excerpt.js";

const [earlier, later] = byId("paging").querySelectorAll("button");

earlier.addEventListener("click", () => editor.moveTo(excerpt.start));
later.addEventListener("click", () => editor.moveTo(excerpt.end));

settled.listen(() => {
  earlier.disabled = excerpt.start === 0;
  later.disabled = excerpt.end === editor.text.length;
  byId("paging").hidden = earlier.disabled && later.disabled;
});
