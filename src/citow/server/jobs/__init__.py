"""Work that must not hold up a move: bots, hints, slow requests and turn alerts."""
