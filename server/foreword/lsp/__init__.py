"""The language server. Start reading at `features`, which lists everything that it answers."""
