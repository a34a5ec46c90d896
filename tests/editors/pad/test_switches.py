"""Switches and dwell. The page's clock stands still, and moves only when the test says."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.editors.waiting import eventually

HIGHLIGHT_ON = "target => target.closest('[data-scan]')?.dataset.scan"


@pytest.fixture
def open_still(context, open_pad):
    context.clock.install()

    def open_with(**preferences):
        pad = open_pad(**preferences)
        pad.stop_clock()
        return pad

    return open_with


def scan_to(pad, target, move, select):
    """Move on until the highlight is on the target's row and select; then the same in the row."""
    handle = target.element_handle()
    for kind in ("row", "item"):
        for _ in range(20):
            if handle.evaluate(HIGHLIGHT_ON) == kind:
                break
            if pad.page.locator("[data-scan=leave]").count():
                select()
            else:
                move()
        else:
            pytest.fail(f"the scan never came to {target}")
        select()
    pad.settle()


def one_switch(pad):
    """Return a function that presses a button by waiting and by one key."""

    def select():
        pad.page.keyboard.press("Space")
        pad.wait(0.7)  # Past the guard, and into the first stop's last whole step.

    return partial(scan_to, pad, move=lambda: pad.wait(1.2), select=select)


def test_one_switch_alone_turns_scanning_on_writes_corrects_and_sets(open_still):
    pad = open_still()
    pad.page.keyboard.down("Space")
    pad.wait(3)
    pad.page.keyboard.up("Space")
    pad.expect_text("")
    pad.settle()
    choose = one_switch(pad)

    pad.write("Thank you", choose)
    for letter in "agian.":
        choose(pad.key(letter))
    eventually(lambda: pad.wait(0.02) or pad.button("again", "Spelling").count())
    choose(pad.button("again", "Spelling"))
    pad.expect_text("Thank you again.")

    for name in ("Settings", "Look", "Dark", "Settings"):
        choose(pad.button(name))
    expect(pad.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(pad.key("a")).to_be_visible()


def test_two_switches_step_and_select(open_still):
    pad = open_still(input="twoSwitches", switchGuard=0)
    keys = pad.page.keyboard
    choose = partial(
        scan_to, pad, move=lambda: keys.press("Space"), select=lambda: keys.press("Enter")
    )
    pad.write("Good night", choose)
    choose(pad.button("Edit"))
    choose(pad.button("Word", "Delete"))
    pad.expect_text("Good ")


def test_every_button_is_in_a_row_that_is_scanned(open_pad, file):
    file.write_text("A beutiful day. ")
    pad = open_pad(input="twoSwitches", switchGuard=0)
    missed = """() => {
      const press = (key) =>
        ["keydown", "keyup"].forEach((type) => dispatchEvent(new KeyboardEvent(type, {key})));
      const rows = new Set();
      for (let i = 0; i < 20; i++, press(" ")) rows.add(document.querySelector("[data-scan]"));
      const controls = document.querySelectorAll("button:enabled, a, input, select");
      return [...controls]
        .filter((control) => control.checkVisibility() && !rows.has(control.closest("[data-row]")))
        .map((control) => control.textContent);
    }"""
    expect(pad.button("beautiful")).to_be_visible()
    assert pad.page.evaluate(missed) == []
    for name in (
        "123",
        "Speak",
        "Edit",
        "Phrases",
        "Settings",
        "Input",
        "Timing",
        "Look",
        "Speech",
    ):
        pad.button(name).click()
        assert pad.page.evaluate(missed) == [], name


def test_a_tremors_second_press_is_ignored(open_still):
    pad = open_still(input="twoSwitches", switchGuard=0.5)
    pad.press("Enter")
    pad.wait(0.4)
    pad.press("Enter")
    pad.expect_text("")
    first = pad.predictions()[0]
    pad.wait(0.2)
    pad.press("Enter")
    pad.expect_text(f"{first} ")


def test_the_scan_keeps_the_chosen_pace_and_rests_when_left_alone(open_still):
    pad = open_still(input="oneSwitch", scanTime=2)
    pad.wait(120)
    expect(pad.notice).to_contain_text("resting")
    expect(pad.highlighted()).to_have_count(0)
    pad.press("Space")
    pad.wait(2.9)
    expect(pad.highlighted()).to_have_id("predictions")
    pad.wait(0.2)
    expect(pad.highlighted()).to_have_class("likely-row")


def test_dwelling_presses_once_and_not_while_resting(open_still):
    pad = open_still(input="dwell")

    def dwell(target, seconds, nudge=0):
        box = target.bounding_box()
        pad.page.mouse.move(box["x"] + 10 + nudge, box["y"] + 10)
        pad.wait(seconds)
        pad.settle()

    dwell(pad.key("x"), 0.9)
    dwell(pad.key("h"), 1.1)
    dwell(pad.key("h"), 3, nudge=5)
    dwell(pad.button("Rest"), 1.1)
    dwell(pad.key("x"), 3)
    dwell(pad.button("Rest"), 1.1)
    dwell(pad.key("i"), 1.1)
    pad.expect_text("Hi")


def test_a_tremors_second_click_is_ignored(open_still):
    pad = open_still(keyboard=True, tapGuard=0.5)
    pad.key("o").dblclick()
    pad.wait(0.6)
    pad.key("h").click()
    pad.expect_text("Oh")
