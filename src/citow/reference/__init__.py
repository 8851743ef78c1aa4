"""The rules in words for players: the rulebook, the list of cards, and which rule explains what."""
