"""The rules of the game, free of I/O, of sentences and of any particular card."""
