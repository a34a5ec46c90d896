/** The status bar item: the language, and whether Foreword is paused or the neural model is on. */

import * as vscode from "vscode";
import type { Connection, Status } from "./connection";
import { documentSelector } from "./languages";

// A settings file or the neural model can change the status without the extension knowing.
const POLL_MS = 3000;

export function showStatus(server: Connection): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem("foreword", vscode.StatusBarAlignment.Right);
  item.name = "Foreword";
  item.command = "foreword.showMenu";

  async function update(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !vscode.languages.match(documentSelector, document)) return item.hide();
    const status = server.isRunning ? await server.status().catch(() => undefined) : undefined;
    const state = status ? summary(status) : server.isStarting ? "starting" : "not running";
    const icon = !status ? "circle-slash" : status.paused ? "debug-pause" : "whole-word";
    item.text = `$(${icon}) Foreword: ${state}`;
    item.tooltip = status
      ? `Language: ${status.language}. Neural model: ${status.neural}. Click for commands.`
      : "Click for commands.";
    item.accessibilityInformation = { label: `Foreword: ${state}`, role: "button" };
    item.show();
  }

  const timer = setInterval(() => vscode.window.state.focused && update(), POLL_MS);
  return [
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    new vscode.Disposable(() => clearInterval(timer)),
  ];
}

function summary({ language, paused, neural }: Status): string {
  if (paused) return "paused";
  return neural === "off" ? language : `${language}, neural ${neural}`;
}
