"""What can be checked by machine: axe-core's rules, the fit of the page, speech and strings."""

import pytest
from playwright.sync_api import expect

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# A browser without a sound system has no voices, so these stand in for them.
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.speak = ({ text, voice }) => spoken.push(`${voice.name}: ${text.trim()}`);
speechSynthesis.getVoices = () => [
  { name: "Online", lang: "en-US", localService: false, default: true },
  { name: "Online", lang: "da-DK", localService: false, default: false },
  { name: "Local", lang: "en-GB", localService: true, default: false },
];
"""


@pytest.mark.parametrize(
    ("theme", "way_in", "panels"),
    [
        ("light", "direct", ["Speak", "Phrases", "Settings"]),
        ("dark", "twoSwitches", ["Edit", "Settings"]),
        ("contrast", "dwell", ["Settings"]),
    ],
)
def test_axe_finds_no_violation(open_pad, file, theme, way_in, panels):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    file.write_text("A beutiful day. ")
    pad = open_pad(theme=theme, input=way_in, keyboard=True)

    def violations():
        options = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"]}
        found = axe.run(pad.page, options=options).response["violations"]
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]

    expect(pad.button("beautiful")).to_be_visible()
    assert violations() == []
    for name in panels:
        pad.button(name).click()
        pad.page.mouse.move(0, 0)
        assert violations() == [], name
    file.write_text("Another text")
    expect(pad.button("Keep both")).to_be_visible()
    assert violations() == []


def test_the_page_fits_a_tablet_and_200_percent_zoom(open_pad):
    pad = open_pad(keyboard=True, interface="sv", textSize=150)
    overflowing = """() => [document.documentElement, ...document.querySelectorAll("button")]
      .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent)"""
    for width, height in ((768, 1024), (640, 400)):
        pad.page.set_viewport_size({"width": width, "height": height})
        assert pad.page.evaluate(overflowing) == []
        for name in ("Tala", "Redigera", "Inställningar", "Utseende", "Inställningar"):
            pad.button(name).click()
            assert pad.page.evaluate(overflowing) == [], name


def test_tab_leads_into_a_panel_and_escape_back_to_the_text(open_pad):
    pad = open_pad()
    pad.press(*["Tab"] * 7)
    expect(pad.button("Speak")).to_be_focused()
    pad.press("Enter")
    expect(pad.button("Sentence")).to_be_focused()
    pad.press("Escape")
    expect(pad.field).to_be_focused()
    pad.press("Tab", "h")
    pad.expect_text("H")


def test_a_screen_reader_hears_of_mistakes_and_choices_but_not_of_each_key(open_pad):
    pad = open_pad()
    pad.page.evaluate("""() => {
      window.heard = [];
      for (const region of document.querySelectorAll("[aria-live], [role=status]")) {
        const observer = new MutationObserver(() => heard.push(region.textContent));
        observer.observe(region, {childList: true});
      }
    }""")
    pad.type("what a beutiful morning")
    pad.button("beautiful").click()
    assert pad.page.evaluate("heard") == ["Check beutiful. Perhaps beautiful.", "beautiful"]


def test_only_a_local_voice_reads_and_spells(open_pad, context, file):
    context.add_init_script(VOICES)
    file.write_text("Come in. It is theirs")
    pad = open_pad()
    first = pad.predictions()[0]
    pad.press("Shift+F1")
    assert pad.page.evaluate("spoken.splice(0)")[0] == f"Local: {first}"
    pad.button("Speak").click()
    for name in ("Word", "Sentence", "Everything"):
        pad.button(name, "Read aloud").click()
    pad.button("Word", "Spell out").click()
    said = ["theirs", "It is theirs", "Come in.", "It is theirs", "theirs", "T, H, E, I, R, S"]
    assert pad.page.evaluate("spoken") == [f"Local: {text}" for text in said]


def test_with_no_local_voice_the_page_says_so(open_pad, context):
    context.add_init_script(VOICES)
    pad = open_pad(language="da", interface="en")
    pad.type("hej")
    pad.button("Speak").click()
    pad.button("Everything").click()
    expect(pad.notice).to_contain_text("no local voice")
    assert pad.page.evaluate("spoken") == []


def test_the_neural_models_state_is_shown(open_pad, server):
    pad = open_pad()
    expect(pad.page.locator("#neural")).to_have_text("Neural model off")
    server.kill()
    (server.home / "foreword.toml").write_text("neural = true")  # With no model installed.
    server.start()
    expect(pad.page.locator("#neural")).to_have_text("Neural model failed")


def test_every_interface_language_has_every_string(open_pad):
    pad = open_pad()
    fields = """async (tag) => Object.entries((await import(`/locales/${tag}.js`)).default)
      .map(([key, text]) => [key, text.match(/{\\w+}/g)])"""
    english, danish, swedish = (pad.page.evaluate(fields, tag) for tag in ("en", "da", "sv"))
    assert english == danish == swedish
