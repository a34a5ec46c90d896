/** The running server, and what the user asked of it that must outlast a restart. */

import { homedir } from "node:os";
import * as vscode from "vscode";
import {
  type ClientCapabilities,
  CloseAction,
  ErrorAction,
  type ErrorHandler,
  ExecuteCommandRequest,
  LanguageClient,
  type LanguageClientOptions,
  State,
} from "vscode-languageclient/node";
import { findExecutable } from "./executable";
import { documentSelector, isProse } from "./languages";
import { rememberSuggestions } from "./numberKeys";
import { serverSettings } from "./settings";

export interface Status {
  language: string;
  languages: string[];
  paused: boolean;
  neural: "off" | "starting" | "on" | "failed";
}

class Client extends LanguageClient {
  private isRetired = false;

  /** End the server for good. The library cannot stop one that is still starting. */
  async retire(): Promise<void> {
    this.isRetired = true;
    // A server that hangs fails to stop; the library then kills it.
    if (this.isRunning()) await this.dispose().catch(() => undefined);
    else this.serverProcess?.kill("SIGKILL");
  }

  override error(message: string, data?: unknown, isShown?: boolean | "force"): void {
    super.error(message, data, !this.isRetired && (isShown ?? true));
  }

  /** VS Code pulls diagnostics for tabs only: not for the commit box or a notebook's cells. */
  protected override fillInitializeParams(params: {
    capabilities: ClientCapabilities;
    processId: number | null;
    rootUri: string | null;
  }): void {
    super.fillInitializeParams(params);
    delete params.capabilities.textDocument?.diagnostic;
  }

  /**
   * A server that dies while it is written to breaks the pipe before it closes it. The library
   * would stop for good at the break; waiting for the close lets it restart the server.
   */
  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const standard = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (error, message, count) =>
        "code" in error // The system's errors have one; a garbled message has none.
          ? { action: ErrorAction.Continue, handled: true }
          : standard.error(error, message, count),
      closed: () => (this.isRetired ? { action: CloseAction.DoNotRestart } : standard.closed()),
    };
  }
}

export class Connection {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly log = vscode.window.createOutputChannel("Foreword", { log: true });
  private readonly choices = new Map<string, unknown>();
  private client: Client | undefined;
  private stopping: Promise<unknown> = Promise.resolve();

  get isRunning(): boolean {
    return this.client?.state === State.Running;
  }

  get isStarting(): boolean {
    return this.client?.state === State.Starting;
  }

  /** The library itself restarts a server that crashes, and reports one that cannot start. */
  async restart(): Promise<void> {
    const stopping = this.stop();
    await stopping;
    if (stopping !== this.stopping) return; // A later call has the last word.
    const command = findExecutable();
    if (command === undefined) return void explainInstallation();
    const server = { command, args: ["serve"], options: { cwd: homedir() } };
    const client = new Client("foreword", "Foreword", server, this.clientOptions());
    this.client = client;
    client.onDidChangeState(async () => {
      if (this.isRunning) {
        await Promise.allSettled([...this.choices].map((choice) => this.execute(...choice)));
      }
      this.changes.fire();
    });
    await client.start().catch(() => undefined);
    // It may have been retired before it had a process to end.
    if (this.client !== client) await client.retire();
  }

  stop(): Promise<unknown> {
    this.stopping = Promise.all([this.stopping, this.client?.retire()]);
    this.client = undefined;
    this.changes.fire();
    return this.stopping;
  }

  /** Run one of the server's commands. */
  async execute<Result>(name: string, ...values: unknown[]): Promise<Result> {
    const params = { command: `foreword.${name}`, arguments: values };
    return (await this.started()).sendRequest(ExecuteCommandRequest.type, params);
  }

  /** Run a command whose effect lasts for this window's session. */
  async choose(name: "pause" | "setLanguage", value: unknown): Promise<void> {
    await this.execute(name, value);
    this.choices.set(name, value);
    this.changes.fire();
  }

  async status(): Promise<Status> {
    const uri = vscode.window.activeTextEditor?.document.uri.toString();
    return (await this.started()).sendRequest("foreword/status", { uri });
  }

  /** What the user asks for while the server starts is done once it has. */
  private async started(): Promise<Client> {
    await this.stopping;
    if (this.isStarting) await this.client?.start().catch(() => undefined);
    if (this.client?.isRunning()) return this.client;
    throw new Error('Foreword is not running. Try "Foreword: Restart".');
  }

  private clientOptions(): LanguageClientOptions {
    return {
      documentSelector,
      outputChannel: this.log,
      initializationOptions: () => serverSettings(),
      initializationFailedHandler: () => false, // Without one, a failure is reported three times.
      middleware: {
        // In code, Enter accepts from the list, so there the list is left to the code's own server.
        provideCompletionItem: (document, position, context, token, next) =>
          isProse(document)
            ? rememberSuggestions(document, next(document, position, context, token))
            : undefined,
        workspace: {
          configuration: ({ items }) =>
            items.map(({ scopeUri }) =>
              serverSettings(scopeUri ? vscode.Uri.parse(scopeUri) : undefined),
            ),
          // The default would also send every default value. The server asks for what it needs.
          didChangeConfiguration: async () => {
            await this.client?.sendNotification("workspace/didChangeConfiguration", {
              settings: { foreword: serverSettings() },
            });
            this.changes.fire();
          },
        },
      },
    };
  }
}

async function explainInstallation(): Promise<void> {
  const choice = await vscode.window.showWarningMessage(
    "The foreword program was not found. With Python 3.14 or later, run `pipx install .` in a " +
      "copy of Foreword's repository. If it is installed, give its place in the foreword.path setting.",
    "Open the setting",
    "Try again",
  );
  if (choice === "Try again") await vscode.commands.executeCommand("foreword.restart");
  else if (choice) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "foreword.path");
  }
}
