// JSON-RPC over the WebSocket, LSP's handshake, and reconnecting.
import { signal } from "../base/signal.js";

const RETRY_MS = 500;
const CAPABILITIES = {
  workspace: { diagnostics: { refreshSupport: true } },
  textDocument: {
    diagnostic: {},
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
  },
};

export const connected = signal();
export const disconnected = signal();
/** Emitted with each request or notification of the server's. */
export const received = signal();

/** What a request fails with when the server is away. All is asked again once it is back. */
export class Offline extends Error {}

const waiting = new Map();
let socket;
let lastId = 0;
let initialized = false;

const send = (message) => socket.send(JSON.stringify({ jsonrpc: "2.0", ...message }));

function call(method, params) {
  send({ id: ++lastId, method, params });
  return new Promise((resolve, reject) => waiting.set(lastId, { resolve, reject }));
}

export function request(method, params = {}) {
  return initialized ? call(method, params) : Promise.reject(new Offline());
}

export function tell(method, params) {
  if (initialized) send({ method, params });
}

function receive({ data }) {
  const message = JSON.parse(data);
  if (message.method) {
    if ("id" in message) send({ id: message.id, result: null });
    received.emit(message);
    return;
  }
  const caller = waiting.get(message.id);
  waiting.delete(message.id);
  if (message.error) caller.reject(new Error(message.error.message));
  else caller.resolve(message.result);
}

export function connect() {
  socket = new WebSocket(`ws://${location.host}/lsp${location.search}`);
  socket.onmessage = receive;
  socket.onopen = async () => {
    await call("initialize", { processId: null, rootUri: null, capabilities: CAPABILITIES });
    initialized = true;
    tell("initialized", {});
    connected.emit();
  };
  socket.onclose = () => {
    initialized = false;
    waiting.forEach(({ reject }) => reject(new Offline()));
    waiting.clear();
    disconnected.emit();
    setTimeout(connect, RETRY_MS);
  };
}
