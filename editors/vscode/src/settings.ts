/** The settings that go to the server. */

import * as vscode from "vscode";

const EXTENSION_ONLY = ["path", "number_keys"];
const LANGUAGE_TAG = /^[a-z]{2,3}(-\w+)?$/i;

/** Only what the user has set, so that defaults never hide a project's `foreword.toml`. */
export function serverSettings(scope?: vscode.Uri): Record<string, unknown> {
  const configuration = vscode.workspace.getConfiguration("foreword", scope);
  const names = Object.keys(vscode.workspace.getConfiguration().get<object>("foreword", {}));
  const settings: Record<string, unknown> = {};
  for (const name of names.filter((name) => !EXTENSION_ONLY.includes(name))) {
    const values = configuration.inspect(name);
    const fromProject = values?.workspaceFolderValue ?? values?.workspaceValue;
    const value = mayComeFromProject(name, fromProject) ? fromProject : values?.globalValue;
    if (value !== undefined) settings[name] = value;
  }
  return settings;
}

/** A project may choose a language, but not a pack of its own. Scopes guard the other keys. */
function mayComeFromProject(name: string, value: unknown): boolean {
  const namesLanguages = name === "language" || name === "languages";
  const areTags = [value].flat().every((tag) => LANGUAGE_TAG.test(String(tag)));
  return value !== undefined && (!namesLanguages || areTags);
}
