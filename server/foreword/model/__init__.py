"""A language as data: its words, its n-grams and what adapts to the writer."""
