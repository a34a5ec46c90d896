"""Drive a real VS Code: code-server, shown in Chromium, with the packaged extension."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

import psutil

from foreword.store.packs import shipped
from tests.editors.browser import chromium, new_context
from tests.editors.waiting import eventually

QUIET_SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.editor.languageDetection": False,
    "files.autoSave": "off",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.ignoreRecommendations": True,
}
SERVER_FLAGS = [
    *("--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy", "--disable-telemetry"),
    *("--disable-update-check", "--disable-getting-started-override"),
]

# VS Code starts many of its parts in idle time, after the file is on show, and then sets this mark.
# A palette that is opened sooner lacks their commands, and does not gain them while it is open.
_HAS_STARTED = "performance.getEntriesByName('code/didCreateWorkbenchContributions/3').length"

# Each of these reads the editor that has the focus, be it a tab, a cell or the commit box.
_EDITOR = "(document.activeElement.closest('.monaco-editor') ?? document)"
_TEXT = f"""[...{_EDITOR}.querySelectorAll('.view-line')]
    .sort((a, b) => parseFloat(a.style.top) - parseFloat(b.style.top))
    .map(line => [...line.querySelectorAll('span > span:not([class*=ghost-text])')]
        .map(span => span.textContent).join(''))
    .join('\\n')"""
_GHOST_TEXT = f"""[...{_EDITOR}.querySelectorAll('.view-line [class*=ghost-text]')]
    .map(span => span.textContent).join('')"""
_FLAGGED = f"""[...{_EDITOR}.querySelectorAll('[class*=squiggly-]')].map(underline => {{
    const box = underline.getBoundingClientRect();
    const lines = underline.closest('.monaco-editor').querySelector('.view-lines');
    const texts = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT), letter = new Range();
    let word = '';
    for (let text; (text = texts.nextNode()); ) {{
        for (let index = 0; index < text.length; index++) {{
            letter.setStart(text, index);
            letter.setEnd(text, index + 1);
            const place = letter.getBoundingClientRect();
            const [x, y] = [place.x + place.width / 2, place.y + place.height / 2];
            if (box.left < x && x < box.right && box.top < y && y < box.bottom) word += letter;
        }}
    }}
    return word;
}})"""
_SUGGESTIONS = """[...document.querySelectorAll('.suggest-widget.visible .monaco-list-row')]
    .sort((a, b) => a.dataset.index - b.dataset.index)
    .map(row => row.querySelector('.label-name').textContent)"""


class VSCode:
    def __init__(self, page, address, process):
        self.page, self.address, self.process = page, address, process

    def open_window(self, folder, name):
        file = f"vscode-remote://{self.address}{(folder / name).as_posix()}"
        query = urlencode({"folder": folder, "payload": json.dumps([["openFile", file]])})
        self.page.goto(f"http://{self.address}/?{query}")
        eventually(lambda: self.page.evaluate(_HAS_STARTED))

    def open(self, name):
        self.press("Control+p")
        self.choose(name)
        self.page.wait_for_selector(f".tab.active[data-resource-name='{name}']")
        self.page.wait_for_selector(f".monaco-editor.focused[data-uri$='{name}'], .notebookOverlay")

    def run(self, command):
        self.press("Control+p")
        self.choose(command, prefix=">")

    def new_file(self):
        self.press("Control+Alt+n")
        tab = self.page.locator(".tab.active:not(.dirty)[data-resource-name^=Untitled]")
        name = tab.get_attribute("data-resource-name")
        self.page.wait_for_selector(f".monaco-editor.focused[data-uri$='{name}']")

    def choose(self, label, prefix=""):
        """By keys: the list moves as its results arrive, so a click could land on another row."""
        self.page.fill(".quick-input-box input", prefix + label)
        chosen = self.page.locator(".quick-input-list .monaco-list-row.focused")
        chosen.get_by_text(label, exact=True).wait_for()
        self.press("Enter")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text, delay=30)

    def type_at_once(self, text):
        """As one key, so that no list or ghost text on show can be for an earlier one."""
        self.page.keyboard.insert_text(text)

    def text(self):
        return self.page.evaluate(_TEXT).replace("\xa0", " ")

    def ghost_text(self):
        return self.page.evaluate(_GHOST_TEXT).replace("\xa0", " ")

    def flagged(self):
        return self.page.evaluate(_FLAGGED)

    def suggestions(self):
        return self.page.evaluate(_SUGGESTIONS)

    def wait_for_status(self, part):
        eventually(lambda: self.page.inner_text(".statusbar"), lambda text: part in text)

    def servers(self):
        """The `foreword serve` processes that this VS Code has started."""
        found = []
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if process.cmdline()[-1:] == ["serve"]:
                    found.append(process)
        return found

    def server(self):
        return eventually(self.servers, lambda servers: len(servers) == 1)[0]


def write_settings(env, user=(), machine=()):
    """This is a remote window: it may drop a setting of the machine that stands in the user's."""
    for place, settings in {"User": QUIET_SETTINGS | dict(user), "Machine": dict(machine)}.items():
        file = Path(env["XDG_DATA_HOME"], "code-server", place, "settings.json")
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(settings))


@contextmanager
def running_vscode(env, *flags):
    program = Path(shutil.which("code-server"))
    # It needs the Node that was installed beside it.
    env = env | {"EXTENSIONS_GALLERY": "{}", "PATH": f"{program.parent}{os.pathsep}{env['PATH']}"}
    # VS Code takes PATH from a login shell, so the program goes where pipx would put it.
    link = Path(env["HOME"], ".local", "bin", "foreword")
    link.parent.mkdir(parents=True)
    link.symlink_to(shutil.which("foreword", path=env["PATH"]))
    # Left to itself, conda-forge's build keeps all users' extensions in one folder.
    code = [program, "--extensions-dir", Path(env["HOME"], "extensions")]
    package = shipped("editors") / "vscode" / "foreword.vsix"
    subprocess.run([*code, "--install-extension", package], env=env, check=True)
    log = Path(env["HOME"], "code-server.log")
    with log.open("w") as output:
        command = [*code, *SERVER_FLAGS, *flags]
        process = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        address = eventually(lambda: re.search(r"listening on http://(\S+)/", log.read_text()))[1]
        with chromium() as browser:
            yield VSCode(new_context(browser, 1100, 640).new_page(), address, process)
    finally:
        # The extension host and its server outlive the browser.
        for started in [*psutil.Process(process.pid).children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                started.kill()
        process.wait()
