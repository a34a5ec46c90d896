// The pad's entry. Each module wires itself to the page when it is imported.
//
//   base/     helpers, preferences and interface strings
//   server/   the socket, the LSP document, and saving
//   writing/  the text, predictions, fixes and the on-screen keyboard
//   panels/   the toolbar and what it opens
//   access/   switches, dwell, shortcuts and speech. They press the same buttons as a pointer.
import "./access/dwell.js";
import "./access/shortcuts.js";
import "./access/switches.js";
import "./access/taps.js";
import "./panels/tools.js";
import "./server/saving.js";
import "./server/status.js";
import "./writing/keyboard.js";
import "./writing/paging.js";
import { connect } from "./server/connection.js";

connect();
