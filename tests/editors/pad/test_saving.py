"""Nothing is lost: not to a reload, a dead server, a second tab or another program."""

import pytest
from playwright.sync_api import expect

from foreword.store.pad import PREFERENCES
from tests.editors.pad.driver import replace_text
from tests.editors.waiting import eventually


def expect_file(pad, file, text):
    pad.expect_text(text)
    eventually(lambda: file.exists() and file.read_text() == text)
    expect(pad.page.locator("#save-state")).to_have_text("Saved")


def test_text_and_preferences_outlast_a_reload(open_pad, file):
    pad = open_pad()
    pad.button("Keyboard").click()
    eventually(lambda: PREFERENCES.read().get("keyboard"))
    pad.page.keyboard.type("Written in haste")
    pad.page.reload()
    expect_file(pad, file, "Written in haste")
    expect(pad.key("a")).to_be_visible()


def test_an_open_page_outlasts_a_killed_server(open_pad, server, file):
    pad = open_pad()
    pad.type("before ")
    server.kill()
    expect(pad.notice).to_contain_text("not running")
    pad.page.keyboard.type("and during. Thank y")
    server.start()
    expect_file(pad, file, "Before and during. Thank y")
    expect(pad.button("you", "Predictions")).to_be_visible()
    expect(pad.notice).to_be_empty()


def test_a_save_whose_answer_was_lost_is_no_conflict(open_pad, server, file):
    pad = open_pad()
    pad.page.evaluate("""() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (message) {
        send.call(this, message);
        if (!message.includes("pad/save")) return;
        this.onmessage = null;
        WebSocket.prototype.send = send;
      };
    }""")
    pad.field.fill("One")
    eventually(file.exists)
    server.kill()
    pad.field.fill("One more")
    server.start()
    expect_file(pad, file, "One more")


def test_a_save_that_lands_after_a_reload_is_no_conflict(open_pad, context, file):
    context.add_init_script("""
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (message) {
        if (window.release || !message.includes("pad/save")) send.call(this, message);
        else window.release = () => send.call(this, message);
      };""")
    pad = open_pad()
    pad.field.fill("One")
    eventually(lambda: pad.page.evaluate("'release' in window"))
    pad.field.fill("One more")
    pad.page.reload()
    eventually(lambda: pad.page.evaluate("'release' in window"))
    replace_text(file, "One")
    pad.page.evaluate("release()")
    expect_file(pad, file, "One more")


def test_text_outlasts_a_tab_closed_while_the_server_is_away(open_pad, server, file):
    pad = open_pad()
    server.kill()
    pad.page.keyboard.type("Only in the browser")
    with pad.page.expect_event("close"):
        pad.page.close(run_before_unload=True)
    server.start()
    expect_file(open_pad(), file, "Only in the browser")


def test_a_page_never_writes_its_text_to_another_file(open_pad, server, file, tmp_path):
    pad = open_pad()
    for path, text in ((tmp_path / "other.txt", ""), (file, "For the first file")):
        server.kill()
        if path != file:
            pad.page.keyboard.type("For the first file")
        server.arguments = (path,)
        server.start()
        expect(pad.page.locator("#file")).to_have_text(path.name)
        pad.expect_text(text)
    assert not (tmp_path / "other.txt").exists()


def test_a_second_tab_follows_what_is_added_and_asks_before_it_loses_any(open_pad, file):
    first, second = open_pad(), open_pad()
    first.type("one two")
    second.expect_text("One two")
    first.press("Backspace")
    second.button("Keep this page’s").click()
    expect_file(second, file, "One two")


@pytest.mark.parametrize(
    ("choice", "kept", "copied"),
    [
        ("Keep both", "Dear Ann\nTheirs\nMine!\nBye", None),
        ("Keep this page’s", "Dear Ann\nMine!\nBye", "Dear Ann\nTheirs\nBye"),
        ("Take the other", "Dear Ann\nTheirs\nBye", "Dear Ann\nMine!\nBye"),
    ],
)
def test_a_change_from_outside_is_put_to_the_user(
    open_pad, context, server, file, choice, kept, copied
):
    file.write_text("Dear Ann\nMine\nBye")
    context.clock.install()
    pad = open_pad()
    pad.stop_clock()
    pad.press("ArrowUp", "End", "!")
    replace_text(file, "Dear Ann\nTheirs\nBye")
    pad.page.clock.resume()
    expect(pad.button(choice)).to_be_visible()
    pad.page.keyboard.type(" \n")  # Keys that were meant for the text choose nothing.
    assert file.read_text() == "Dear Ann\nTheirs\nBye"
    pad.button(choice).click()
    expect_file(pad, file, kept)
    if copied:
        assert copied in [path.read_text() for path in (server.home / "pad" / "earlier").iterdir()]


def test_a_file_that_cannot_be_written_is_reported_and_saved_later(open_pad, file):
    file.write_text("Old")
    file.chmod(0o444)
    pad = open_pad()
    pad.type(" and new")
    expect(pad.notice).to_contain_text("read-only")
    expect(pad.page.locator("#save-state")).to_have_text("Not saved yet")
    pad.page.reload()
    pad.expect_text("Old and new")
    file.chmod(0o644)
    expect_file(pad, file, "Old and new")
