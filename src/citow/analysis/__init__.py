"""Questions about a game: the forecast, battle odds, hints, the review and the referee."""
