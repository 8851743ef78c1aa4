"""The rules of the game. The engine does no I/O, contains no prose and names no card."""
