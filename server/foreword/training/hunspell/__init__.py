"""Hunspell dictionaries: read them, expand them to forms, and make packs of them."""
