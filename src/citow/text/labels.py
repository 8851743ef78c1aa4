"""What a button says about its move."""

from typing import Final

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine.moves import Move
from citow.engine.names import NO_TOKEN, NOBODY, NOWHERE
from citow.engine.statements import Prompt
from citow.text.cardbook import Cardbook

# Questions whose `done` turns down an offer, where others end a series of picks.
OFFERS: Final = (
    "block-space",
    "carry-token",
    "flee-ruin",
    "pull-token",
    "recruit-after-kill",
    "reinforce",
    "stay-after-kill",
    "summon-twin",
    "swap-before-heroes",
)


def move_label(book: Cardbook, move: Move, prompt: Prompt | None) -> str:
    figure = move.figure
    values = {
        "god": move.god != NOBODY and GODS[move.god],
        "region": move.region != NOWHERE and REGIONS[move.region],
        "origin": move.origin != NOWHERE and REGIONS[move.origin],
        "token": move.token != NO_TOKEN and TOKENS[move.token],
        "card": move.card and book.title(move.card),
        "space": move.space + 1,
        "figure": figure and KINDS[figure.kind],
        "owner": figure and GODS[figure.owner],
        "borrowed": figure and figure.god != figure.owner,
    }
    if prompt is not None:
        values |= {prompt.kind: True, "offer": prompt.kind in OFFERS}
    label = book.say_fitting(f"move.{move.verb}", values)
    adjectives = figure.noun.split()[:-1] if figure else []
    if not adjectives:
        return label
    marks = ", ".join(book.say(f"phrase.mark.{adjective}") for adjective in adjectives)
    return book.say("move.with-marks", label=label, marks=marks)
