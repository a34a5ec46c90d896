"""Finding misspellings and ranking their fixes."""
