/** Foreword for VS Code. It starts and configures the server, and holds no language logic. */

import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { Connection } from "./connection";
import { showStatus } from "./status";

let connection: Connection | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = new Connection();
  connection = server;
  context.subscriptions.push(
    ...registerCommands(server),
    ...showStatus(server),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("foreword.path")) void server.restart();
    }),
  );
  // Not awaited: VS Code holds back every command, Restart too, until this function is done.
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await connection?.stop();
}
