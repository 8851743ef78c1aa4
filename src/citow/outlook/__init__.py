"""What the round would bring as things stand, found by letting the engine play it out.

The rehearsal starts from a view, so no secret can shape it. It assumes that everybody passes,
that every die misses, and that no choice still to be made is made.
"""

from citow.outlook.battles import kill_chances, odds_in
from citow.outlook.forecast import outlook, outlook_after
from citow.outlook.model import Domination, Gain, Outlook, RegionOutlook, Sum, Term, by_god

__all__ = [
    "Domination",
    "Gain",
    "Outlook",
    "RegionOutlook",
    "Sum",
    "Term",
    "by_god",
    "kill_chances",
    "odds_in",
    "outlook",
    "outlook_after",
]
