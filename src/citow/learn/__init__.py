"""What teaches a player: the rules reference and the guided round."""
