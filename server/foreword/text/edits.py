"""The strings that lie one slip from a word."""


def one_edit_away(word: str, letters: str) -> list[str]:
    """Return the word with a letter dropped, added or changed, or two swapped. Some repeat."""
    cuts = [(word[:at], word[at], word[at + 1 :]) for at in range(len(word))]
    return [
        *[head + tail for head, _, tail in cuts],
        *[head + tail[0] + at + tail[1:] for head, at, tail in cuts if tail and tail[0] != at],
        *[f"{head}{new}{tail}" for head, at, tail in cuts for new in letters if new != at],
        *[f"{head}{new}{at}{tail}" for head, at, tail in cuts for new in letters],
        *[word + new for new in letters],
    ]
