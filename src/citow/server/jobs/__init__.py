"""Work that must not hold up a request: bots, hints and turn alerts."""
