"""Settings, packs, word lists and learned data: the only reader of users' files."""
