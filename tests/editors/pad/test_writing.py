"""Writing with a real keyboard, and with a pointer."""

from playwright.sync_api import expect

from tests.editors.pad.driver import replace_text
from tests.editors.waiting import eventually
from tests.lsp.pad.running import Client


def take_by_key(pad, word):
    pad.press(f"F{pad.predictions().index(word) + 1}")


def test_a_sentence_is_written_and_corrected_by_keyboard(open_pad, file):
    pad = open_pad()
    pad.type("thank y")
    take_by_key(pad, "you")
    pad.type("for the beutiful flow")
    expect(pad.marks).to_have_text(["beutiful"])
    expect(pad.button("beautiful", "Spelling")).to_be_visible()
    pad.press("F8")
    take_by_key(pad, "flowers")
    pad.type(". they are red.")
    pad.expect_text("Thank you for the beautiful flowers. They are red.")
    expect(pad.marks).to_have_count(0)
    eventually(lambda: file.exists() and file.read_text() == pad.field.input_value())


def test_a_sentence_is_written_and_corrected_by_pointer(open_pad):
    pad = open_pad()

    def click(button):
        button.click()
        pad.settle()

    click(pad.button("Keyboard"))
    pad.write("We saw a", click)
    for letter in "beutiful ":
        click(pad.key(letter))
    pad.write("garden", click)
    click(pad.key("."))
    click(pad.button("beautiful", "Spelling"))
    pad.expect_text("We saw a beautiful garden. ")
    expect(pad.field).to_be_focused()


def test_undo_takes_back_an_accepted_word_and_the_keys_that_it_saved(open_pad):
    pad = open_pad()
    pad.type("good morn")
    take_by_key(pad, "morning")
    expect(pad.page.locator("#keys-saved")).to_have_text("Keystrokes saved: 3")
    pad.press("Control+z")
    pad.expect_text("Good morn")
    expect(pad.page.locator("#keys-saved")).to_have_text("Keystrokes saved: 0")
    pad.press("Control+Shift+Z")
    pad.expect_text("Good morning ")


def test_capitals_follow_the_servers_sentences_however_fast_one_types(open_pad):
    pad = open_pad()
    pad.page.keyboard.type("bring fruit, e.g. apples. and")
    pad.expect_text("Bring fruit, e.g. apples. And")
    pad.type("? e")
    pad.press("Backspace")
    pad.type("eBay")
    pad.expect_text("Bring fruit, e.g. apples. And? eBay")


def test_two_words_are_offered_when_the_model_is_sure(open_pad, file):
    file.write_text("Please feed the purple parrot tonight.\n" * 8 + "Please feed the pu")
    pad = open_pad()
    eventually(lambda: pad.press("Backspace", "u") or "purple parrot" in pad.predictions())
    take_by_key(pad, "purple parrot")
    assert pad.field.input_value().endswith("\nPlease feed the purple parrot ")


def test_words_passed_over_can_be_left_out(open_pad):
    pad = open_pad(skipPassed=True)
    pad.type("one of ")
    assert "the" in (passed := pad.predictions())
    pad.type("t")
    assert len(pad.predictions()) == 5
    assert not set(passed) & set(pad.predictions())
    pad.press("Backspace")
    assert pad.predictions() == passed


def test_digits_can_be_the_keys(open_pad):
    pad = open_pad(choiceKeys="digitKeys")
    first = pad.predictions()[0]
    pad.press("1")
    pad.expect_text(f"{first} ")


def test_a_word_is_marked_once_finished_and_no_more_once_added(open_pad):
    pad = open_pad()
    pad.type("🙂 a blorfle and a snargle")
    expect(pad.marks).to_have_text(["blorfle"])
    pad.type(" ")
    expect(pad.marks).to_have_text(["blorfle", "snargle"])
    pad.button("Earlier").click()
    pad.button("Add word").click()
    expect(pad.marks).to_have_text(["snargle"])
    pad.button("Ignore").click()
    expect(pad.marks).to_have_count(0)
    pad.page.reload()
    expect(pad.marks).to_have_text(["snargle"])


def test_a_saved_phrase_comes_back_by_its_button_and_by_its_abbreviation(open_pad):
    pad = open_pad()
    pad.type("please open the window.")
    pad.button("Phrases").click()
    pad.button("Save “Please open the window.”").click()
    pad.button("Please open the window. potw").click()
    pad.type("qq")
    pad.button("Phrases").click()
    pad.button("Abbreviate as “qq”").click()
    expect(pad.button("Please open the window. qq")).to_be_visible()
    pad.page.reload()
    pad.button("Please open the window.", "Predictions").click()
    pad.expect_text("Please open the window. " * 3)


def test_the_keyboard_and_the_interface_follow_the_language(open_pad):
    pad = open_pad(keyboard=True)
    pad.type("q")
    expect(pad.page.locator(".likely", has_text="u")).to_be_visible()
    pad.press("Backspace")
    pad.button("Settings").click()
    pad.button("Danish").click()
    pad.button("Indstillinger").click()
    expect(pad.key("ø")).to_be_visible()
    pad.type("mange t")
    assert "tak" in pad.predictions()
    pad.button("Indstillinger").click()
    pad.button("Svensk").click()
    pad.button("Inställningar").click()
    expect(pad.key("ö")).to_be_visible()


def test_text_is_never_markup(open_pad, file):
    markup = '</textarea><img src="x"><b>beutiful</b> '
    file.write_text(markup)
    pad = open_pad()
    pad.button("Phrases").click()
    pad.page.get_by_role("button", name="Save “").click()
    expect(pad.button("Remove")).to_be_visible()
    replace_text(file, "<img src='y'>")
    expect(pad.page.locator("#conflict-theirs")).to_have_text("<img src='y'>")
    pad.expect_text(markup)
    expect(pad.page.locator("img, b")).to_have_count(0)


def test_text_is_copied_downloaded_and_cleared_with_a_copy_kept(open_pad, context, server):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    pad = open_pad()
    pad.type("hello")
    pad.button("Copy").click()
    expect(pad.notice).to_have_text("Copied.")
    assert pad.page.evaluate("navigator.clipboard.readText()") == "Hello"
    pad.button("Edit").click()
    with pad.page.expect_download() as download:
        pad.button("Download").click()
    assert download.value.path().read_text() == "Hello"
    pad.button("Start afresh").click()
    pad.expect_text("")
    assert "Hello" in [path.read_text() for path in (server.home / "pad" / "earlier").iterdir()]


def test_a_long_text_is_shown_in_part_and_edited_and_saved_whole(open_pad, file):
    text = "".join(f"This is line {number} 🙂\n" for number in range(4000))
    file.write_text(text, encoding="utf-8")
    pad = open_pad()
    shown = pad.field.input_value()
    assert "line 3999" in shown and "line 3000" not in shown
    pad.type("a beutiful end")
    pad.button("beautiful", "Spelling").click()
    pad.button("Earlier part").click()
    pad.type("middle ")
    pad.press("Control+Home")
    pad.type("start ")
    pad.press("Control+End", "!", "Control+z", "Control+z", "Control+Shift+Z")
    first_shown = shown.partition("\n")[0]
    wanted = f"Start {text}A beautiful end".replace(first_shown, f"Middle {first_shown}")
    eventually(lambda: file.read_text(encoding="utf-8") == wanted)
    assert pad.field.input_value().startswith("Start This is line 0")


def test_a_prediction_keeps_the_next_word(open_pad, file):
    file.write_text("We stayed at the hotel last night.")
    pad = open_pad()
    pad.press("End", *["ArrowLeft"] * len("hotel last night."))
    pad.type("expens")
    pad.press("F1")
    pad.expect_text("We stayed at the expensive hotel last night.")


def test_predictions_follow_a_bullet(open_pad, file):
    file.write_text("- The first item\n- The second item\n- ")
    pad = open_pad()
    take_by_key(pad, "The")
    pad.expect_text("- The first item\n- The second item\n- The ")


def test_an_abbreviation_expands_to_all_its_lines(open_pad, server):
    with Client(server) as client:
        client.request("pad/phrase", {"text": "Best regards,\n\nAnna Berg", "abbreviation": "brg"})
    pad = open_pad()
    pad.type("brg")
    pad.press("F1")
    pad.expect_text("Best regards,\n\nAnna Berg ")
