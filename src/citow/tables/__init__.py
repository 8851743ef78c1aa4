"""Games being played: seats, turns, undo and storage. `service.Tables` is the way in."""
