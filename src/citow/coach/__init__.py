"""What teaches a player: the guided first round, and the reasons behind a hint."""
