"""Lines, spans, tokens and casing."""
