/** Find the `foreword` program. Nothing inside a workspace is run until it is trusted. */

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

const IS_WINDOWS = process.platform === "win32";
const ENVIRONMENTS = [".venv", "venv"];

/** The program's absolute path: by the setting, else the workspace's environment, else PATH. */
export function findExecutable(): string | undefined {
  // In an untrusted workspace VS Code withholds the workspace's value: see package.json.
  const setting = vscode.workspace.getConfiguration("foreword").get<string>("path", "");
  const wanted = setting.replace(/^~(?=[\\/])/, homedir()) || "foreword";
  const names = IS_WINDOWS ? [`${wanted}.exe`, wanted] : [wanted];
  const folders = wanted === path.basename(wanted) ? programFolders() : trustedFolders();
  const candidates = path.isAbsolute(wanted)
    ? names
    : folders.flatMap((folder) => names.map((name) => path.join(folder, name)));
  return candidates.find(isExecutable);
}

function trustedFolders(): string[] {
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  return folders.map((folder) => folder.uri.fsPath);
}

function programFolders(): string[] {
  const environments = trustedFolders().flatMap((folder) =>
    ENVIRONMENTS.map((name) => path.join(folder, name, IS_WINDOWS ? "Scripts" : "bin")),
  );
  // A relative entry would name a place in whatever folder is current.
  const onPath = (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  // pipx and uv install here, which a desktop session's PATH often lacks.
  return [...environments, ...onPath, path.join(homedir(), ".local", "bin")];
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
