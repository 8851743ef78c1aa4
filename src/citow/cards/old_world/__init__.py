"""The effects of Old World cards. The god with the lowest Threat makes their choices."""

from citow.cards.old_world import immediate, lasting, round_end

__all__ = ["immediate", "lasting", "round_end"]
