"""The pad's page in a real Chromium, worked as its users work it."""

from playwright.sync_api import expect

from foreword.store.files import write_atomically
from tests.editors.waiting import TIMEOUT_SECONDS
from tests.lsp.pad.running import Client

WANTS_KEYBOARD = """() => document.documentElement.dataset.input !== "direct"
  || document.querySelector("#tools [data-text=keyboard]").ariaPressed === "true"
"""


def prefer(server, **preferences):
    with Client(server) as client:
        client.request("pad/prefer", {"changes": preferences})


def replace_text(file, text):
    """In one step: the page would take a half-written file for a version of its own."""
    write_atomically(file, text.encode())


class Pad:
    """One tab."""

    def __init__(self, context, server):
        self.page = context.new_page()
        self.field = self.page.locator("textarea")
        self.notice = self.page.locator("#notice")
        self.marks = self.page.locator("#backdrop mark")
        self.page.goto(server.url)
        self.settle()
        # The keyboard's letters come last.
        if self.page.evaluate(WANTS_KEYBOARD):
            self.key("a").wait_for()

    def settle(self):
        """Wait until the predictions are those for the text as it is."""
        self.page.locator('#predictions[aria-busy="false"]').wait_for(state="attached")

    def type(self, text):
        for character in text:
            self.page.keyboard.type(character)
            self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def button(self, name, group=None):
        scope = self.page.get_by_role("group", name=group, exact=True) if group else self.page
        return scope.get_by_role("button", name=name, exact=True)

    def key(self, character):
        return self.page.locator(f'#keyboard [data-key="{character}"]:visible').first

    def predictions(self):
        return self.page.locator("#predictions :enabled .word").all_text_contents()

    def expect_text(self, text):
        expect(self.field).to_have_value(text)

    def write(self, words, choose):
        """Write by `choose(button)` alone, taking each word as soon as it is predicted."""
        for word in words.split():
            for letter in word.lower():
                if word in self.predictions():
                    break
                choose(self.key(letter))
            choose(
                self.button(word, "Predictions") if word in self.predictions() else self.key(" ")
            )

    def stop_clock(self):
        """Let the page's time pass only by `wait`. The context's clock must be installed."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + TIMEOUT_SECONDS)

    def wait(self, seconds):
        self.page.clock.run_for(round(seconds * 1000))

    def highlighted(self):
        return self.page.locator("[data-scan]")
