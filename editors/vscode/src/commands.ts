/** The commands of the palette and the keys. The server's own have other names: see protocol.md. */

import * as vscode from "vscode";
import type { Connection } from "./connection";
import { acceptSuggestion } from "./numberKeys";

export function registerCommands(server: Connection): vscode.Disposable[] {
  // Each press must see the text and the cursor as the press before it left them.
  let lastFix: Promise<unknown> = Promise.resolve();
  const commands = {
    fixTypo: (where?: "commitBox") => {
      const fix = () => fixTypo(server, where);
      lastFix = lastFix.then(fix, fix);
      return lastFix;
    },
    fixSureTypos: () => fixSureTypos(server),
    nextFinding: () => goToFinding(1),
    previousFinding: () => goToFinding(-1),
    addWordAtCursor: () => addWord(server, "personal"),
    addWordToProject: () => addWord(server, "project"),
    switchLanguage: () => switchLanguage(server),
    togglePause: async () => server.choose("pause", !(await server.status()).paused),
    restart: () => server.restart(),
    showMenu: () => vscode.commands.executeCommand("workbench.action.quickOpen", ">Foreword: "),
    acceptSuggestion,
  };
  return Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(`foreword.${name}`, run),
  );
}

function say(text: string): void {
  vscode.window.setStatusBarMessage(text, 4000);
}

async function fixTypo(server: Connection, where?: "commitBox"): Promise<void> {
  // The commit box is no editor and does not tell its cursor: the server uses the last edit's.
  const editor = where === "commitBox" ? undefined : vscode.window.activeTextEditor;
  const cursor = editor?.selection.active;
  const place = editor && cursor ? [editor.document.uri.toString(), toLsp(cursor)] : [];
  await vscode.commands.executeCommand("hideSuggestWidget");
  if ((await server.execute("fixLastTypo", ...place)) === null) say("No typo before the cursor");
}

function toLsp({ line, character }: vscode.Position) {
  return { line, character };
}

async function fixSureTypos(server: Connection): Promise<void> {
  const uri = vscode.window.activeTextEditor?.document.uri.toString();
  say(`Typos fixed: ${await server.execute("fixAll", uri)}`);
}

function findings(editor: vscode.TextEditor): vscode.Diagnostic[] {
  return vscode.languages
    .getDiagnostics(editor.document.uri)
    .filter((diagnostic) => diagnostic.source === "foreword")
    .sort((a, b) => a.range.start.compareTo(b.range.start));
}

function goToFinding(direction: 1 | -1): void {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return;
  const all = direction === 1 ? findings(editor) : findings(editor).reverse();
  const cursor = editor.selection.start;
  const target = all.find(({ range }) => range.start.compareTo(cursor) * direction > 0) ?? all[0];
  say(target?.message ?? "No findings");
  if (!target) return;
  editor.selection = new vscode.Selection(target.range.start, target.range.end);
  editor.revealRange(target.range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Add the misspelled word at the cursor, or the nearest one before it on the line. */
async function addWord(server: Connection, scope: "personal" | "project"): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return;
  const cursor = editor.selection.active;
  const finding = findings(editor).findLast(
    ({ code, range: { start } }) =>
      code === "misspelling" && start.line === cursor.line && start.isBeforeOrEqual(cursor),
  );
  if (!finding) return say("No misspelled word at the cursor");
  const word = editor.document.getText(finding.range);
  await server.execute("addWord", word, scope, editor.document.uri.toString());
  say(`Added “${word}” to the ${scope} word list`);
}

async function switchLanguage(server: Connection): Promise<void> {
  const status = await server.status();
  const names = new Intl.DisplayNames(vscode.env.language, { type: "language" });
  const choices = status.languages.map((tag) => ({
    label: nameOf(tag, names),
    description: tag,
  }));
  const choice = await vscode.window.showQuickPick(choices, {
    title: "Foreword's language in this window",
    placeHolder: `Now ${status.language}`,
    matchOnDescription: true,
  });
  if (choice) await server.choose("setLanguage", choice.description);
}

function nameOf(tag: string, names: Intl.DisplayNames): string {
  try {
    return names.of(tag) ?? tag;
  } catch {
    return tag; // A pack that the user built may have any name.
  }
}
