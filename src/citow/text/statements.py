"""Events, prompts and refusals as sentences, and moves as the labels of buttons."""

from collections import Counter
from typing import Final

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine import events
from citow.engine.constants import CARD_SPACES, NO_TOKEN, NOBODY, NOWHERE
from citow.engine.events import Event
from citow.engine.moves import Move
from citow.engine.save.events import flattened
from citow.engine.statements import Prompt, Statement
from citow.text.cards import Cardbook

# Events whose `detail` chooses the sentence.
DETAILED: Final = ("ban", "game-over", "modifier", "no-domination", "roll", "score")
# Prompts whose `amount` is not a number of picks, or is better left to their own sentence.
UNCOUNTED: Final = ("turn", "assign-hits", "assign-parting-hits", "discard", "drag-enemies")


def event_text(book: Cardbook, event: Event) -> str:
    key, flat = f"event.{event.kind}", flattened(event)
    if event.kind in DETAILED:
        key += f".{flat.detail}"
    return _sentence(book, key, flat, **_numbers(book, event))


def prompt_text(book: Cardbook, prompt: Statement) -> str:
    sentence = _sentence(book, f"prompt.{prompt.kind}", prompt, **_asking_effect(book, prompt))
    if prompt.amount > 1 and prompt.kind not in UNCOUNTED:
        return book.say("prompt.picks-left", sentence=sentence, amount=prompt.amount)
    return sentence


def refusal_text(book: Cardbook, refusal: Statement) -> str:
    numbers = {"at_hand": sum(refusal.values), "third": refusal.amount > CARD_SPACES}
    return _sentence(book, f"refusal.{refusal.kind}", refusal, **numbers)


def _sentence(book: Cardbook, key: str, statement: Statement, **more: object) -> str:
    """A sentence that does not name the card behind it is headed by that card's title."""
    values = _values(book, statement) | more
    key = book.variant(key, values)
    sentence = book.say(key, **values)
    if statement.source and not book.mentions(key, "source", values["count"]):
        title = book.title(statement.source)
        heading = {"source": title, "exclaimed": title.endswith(("!", "?")), "sentence": sentence}
        return book.say_fitting("event.caused", heading)
    return sentence


def _values(book: Cardbook, statement: Statement) -> dict[str, object]:
    words = (statement.figure or "").split()
    owner, kind = (words[0], words[-1]) if words else (None, None)
    return {
        "god": statement.god,
        "region": statement.region,
        "origin": statement.origin,
        "token": statement.token,
        "detail": statement.detail,
        "owner": owner,
        "figure": kind,
        "borrowed": owner not in (None, statement.god),
        "cards": [
            book.say("phrase.copies", title=book.title(card), count=count)
            if count > 1
            else book.title(card)
            for card, count in Counter(statement.cards).items()
        ],
        "source": statement.source and book.title(statement.source),
        "amount": abs(statement.amount),
        "count": abs(statement.amount) or len(statement.cards),
        "less": statement.amount < 0,
    }


def _numbers(book: Cardbook, event: Event) -> dict[str, object]:
    """What an event's sentence needs beside its flat record."""
    match event:
        case events.Rolled(faces=faces):
            return {"dice": len(faces), "faces": ", ".join(map(str, faces))}
        case events.Dominated(total=total, from_figures=figures, from_cards=cards):
            parts = {"figures": figures, "cards": cards, "effects": total - figures - cards}
            terms = [
                book.say(f"phrase.sum.{part}", amount=str(amount).replace("-", "−"))
                for part, amount in parts.items()
                if amount
            ]
            return {"total": total, "resistance": event.resistance, "sum": ", ".join(terms)}
        case events.NobodyDominated(total=total, resistance=resistance):
            return {"total": total, "resistance": resistance}
        case events.RuinScored(shares=shares):
            ranked = sorted(zip(GODS, shares, strict=False), key=lambda pair: -pair[1])
            terms = [book.say("phrase.share", god=god, amount=n) for god, n in ranked if n]
            return {"shares": ", ".join(terms)}
        case events.DialTurned(threat=threat):
            return {"threat": threat, "victory": event.reward == "victory"}
    return {}


def _asking_effect(book: Cardbook, prompt: Statement) -> dict[str, object]:
    """The parameters of the effect that asks, where the prompt itself does not carry them."""
    for spec in book.card(prompt.source).effect if prompt.source else ():
        if prompt.kind.startswith(spec.name) and spec.token in (None, prompt.token):
            return {
                "each": spec.amount,
                "follower": spec.figure,
                "into": spec.into,
                "regions": spec.regions,
                "or_regions": spec.or_regions,
            }
    return {}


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
