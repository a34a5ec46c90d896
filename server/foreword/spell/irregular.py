"""What learners and children write for irregular forms, which no edit reaches: `teached`."""

from itertools import product

from foreword.model.language import Language


def irregular_forms(language: Language) -> dict[str, list[str]]:
    """Return the right forms for each word that was given an ending that it does not take."""
    found = {}
    for endings, rows in language.irregular.items():
        for ending, (stem, *forms) in product(endings.split(), map(str.split, rows)):
            # The ending may be put on the right form too, and may double or absorb a letter.
            for word, meant in ({form: [form] for form in forms} | {stem: forms}).items():
                for start in (word, word + word[-1], word.removesuffix(ending[0])):
                    found[start + ending] = meant
    return found
