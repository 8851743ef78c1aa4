"""What speaks for a move, or against it."""

from typing import Final, NamedTuple

# The weight of a reason that is given only for want of a better one.
LAST_RESORT: Final = 0.01


class Reason(NamedTuple):
    """One true thing about a move, in no language yet: a message under `hint.reason`."""

    key: str
    values: dict[str, object]
    # How much it matters, roughly in VP, to put the most telling first. A drawback is negative.
    weight: float


def reason(key: str, weight: float, **values: object) -> Reason:
    return Reason(key, values, weight)
