"""Show untrusted text in a terminal or a CI log without letting it act there."""

import unicodedata

# Controls, format characters such as the bidirectional overrides, surrogates, line separators.
ACTIVE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def inert(text: str) -> str:
    """Return the text on one line, with what a terminal would obey written as an escape."""
    text = text.replace("##[", "## [")  # GitHub's runner obeys this anywhere in a log.
    if text.isprintable():
        return text
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) in ACTIVE_CATEGORIES else letter
        for letter in text
    )
