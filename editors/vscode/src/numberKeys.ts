/** The opt-in mode in which the digit n accepts the nth suggestion. */

import * as vscode from "vscode";

type Suggestions = vscode.ProviderResult<vscode.CompletionItem[] | vscode.CompletionList>;

let shown: { uri: vscode.Uri; version: number; items: vscode.CompletionItem[] } | undefined;

/** Keep the list that VS Code is about to show, and number it if the mode is on. */
export async function rememberSuggestions(
  document: vscode.TextDocument,
  pending: Suggestions,
): Promise<Awaited<Suggestions>> {
  const { uri, version } = document;
  const list = await pending;
  const items = Array.isArray(list) ? list : (list?.items ?? []);
  shown = { uri, version, items };
  const isOn = vscode.workspace.getConfiguration("foreword").get("number_keys") === true;
  void vscode.commands.executeCommand("setContext", "foreword.numbered", isOn);
  if (isOn) {
    items.slice(0, 9).forEach((item, index) => {
      item.label = { label: String(item.label), description: String(index + 1) };
    });
  }
  return list;
}

/** With no such suggestion, the digit is typed. */
export async function acceptSuggestion(number: number): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const isCurrent =
    editor?.document.uri === shown?.uri && editor?.document.version === shown?.version;
  const { range, insertText } = (isCurrent && shown?.items[number - 1]) || {};
  if (editor && range instanceof vscode.Range && typeof insertText === "string") {
    await vscode.commands.executeCommand("hideSuggestWidget");
    // Unlike a plain edit, a snippet leaves the cursor after the word.
    await editor.insertSnippet(new vscode.SnippetString().appendText(insertText), range);
  } else {
    await vscode.commands.executeCommand("type", { text: String(number) });
  }
}
