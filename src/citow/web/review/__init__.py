"""Looking back on a finished game: its course, its turning points and their charts."""
