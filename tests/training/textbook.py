"""Modified Kneser-Ney written straight from Chen and Goodman's formulas, with dictionaries.

It shares no code with the product, which the tests hold against it.
"""

from collections import Counter, defaultdict


class TextbookKneserNey:
    def __init__(self, sentences, order):
        seen = Counter()
        for sentence in sentences:
            tokens = ("<s>", *sentence, "</s>")
            for end in range(2, len(tokens) + 1):
                seen.update(tokens[start:end] for start in range(max(end - order, 0), end))
        preceded = Counter(ngram[1:] for ngram in seen)
        self.followers = defaultdict(dict)
        spectra = defaultdict(Counter)
        for ngram, count in seen.items():
            count = count if len(ngram) == order or ngram[0] == "<s>" else preceded[ngram]
            self.followers[ngram[:-1]][ngram[-1]] = count
            spectra[len(ngram) - 1][count] += 1
        self.discounts = {
            length: [
                0,
                *(c - (c + 1) * n[1] / (n[1] + 2 * n[2]) * n[c + 1] / n[c] for c in (1, 2, 3)),
            ]
            for length, n in spectra.items()
        }

    def probability(self, history, word):
        lower = (
            self.probability(history[1:], word) if history else 1 / (len(self.followers[()]) + 1)
        )
        counts = self.followers.get(history)
        if not counts:
            return lower
        discounts = self.discounts[len(history)]
        spare = sum(discounts[min(count, 3)] for count in counts.values())
        count = counts.get(word, 0)
        return (count - discounts[min(count, 3)] + spare * lower) / sum(counts.values())
