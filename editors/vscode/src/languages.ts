/** Where Foreword runs. package.json is the one list, since VS Code must read it there. */

import type * as vscode from "vscode";
import { activationEvents, contributes } from "../package.json";

const SCHEMES = ["file", "untitled", "vscode-scm", "vscode-notebook-cell"];
const LANGUAGES = activationEvents.map((event) => event.replace("onLanguage:", ""));

export const documentSelector = LANGUAGES.flatMap((language) =>
  SCHEMES.map((scheme) => ({ language, scheme })),
);

/** Prose is where our defaults make the list pop up and keep Enter for new lines. */
export function isProse(document: vscode.TextDocument): boolean {
  const selectors = Object.keys(contributes.configurationDefaults);
  return selectors.some((selector) => selector.includes(`[${document.languageId}]`));
}
