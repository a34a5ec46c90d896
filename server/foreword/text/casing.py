"""Give a suggestion the case and the apostrophes of what it replaces."""


def capitalise(word: str) -> str:
    """Return a word as it opens a sentence. One with capitals of its own (iPhone) keeps them."""
    return word[:1].upper() + word[1:] if word.partition(" ")[0].islower() else word


def match_case(word: str, typed: str) -> str:
    """Return a word in capitals, or with a capital, if that is how `typed` is written."""
    if not typed[:1].isupper():
        return word
    is_shouted = typed.isupper() and sum(map(str.isalpha, typed)) > 1
    return word.upper() if is_shouted else capitalise(word)


def match_apostrophes(word: str, surroundings: str) -> str:
    """Return a word with curly apostrophes if the text around it prefers them."""
    if "'" in word and surroundings.count("’") > surroundings.count("'"):
        return word.replace("'", "’")
    return word
