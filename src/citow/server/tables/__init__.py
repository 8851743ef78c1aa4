"""Games being played: seats, turns and undo. `service.Tables` is the way in."""
