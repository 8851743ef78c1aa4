"""Why a move that is not among the legal ones is illegal."""

import re
from typing import Final, Literal

from citow.content.ids import GODS, KINDS, REGIONS
from citow.engine import hands, shortcuts, spaces
from citow.engine.constants import CARD_SPACES, NOBODY, NOWHERE, God, Region, holds
from citow.engine.figures import plain
from citow.engine.phases import costs, hits, summoning
from citow.engine.run import question
from citow.engine.state import State
from citow.engine.statements import Refusal

# Beside each kind: its fields. `god` is always the one to move.
RefusalKind = Literal[
    "game-over",
    "not-offered",  # detail: the text as given; the legal moves are something else
    "unknown-region",  # detail: the word
    "unknown-figure",  # detail: the words
    "not-in-reserve",  # figure
    "no-figure-there",  # figure, region
    "already-there",  # region
    "out-of-reach",  # region
    "cannot-leave",  # origin, figure, source
    "cannot-arrive",  # region, figure, source
    "too-costly",  # amount: the cost, values: the power left
    "not-in-hand",  # detail: the word, cards if it is a card of this game
    "ruined",  # region
    "cannot-play",  # region, cards, source
    "spaces-full",  # region, amount: the cards there
    "space-blocked",  # region: a figure stands in a card space
    "fewer-spaces",  # region, source
    "not-a-target",  # detail: the words; no such enemy is alive there, region
    "protected",  # figure
    "guarded",  # figure
    "too-few-hits",  # figure, amount: the hits needed, values: the hits that it can be given
    "must-kill",
    "not-told",  # detail: the text as given, which does not answer the table's question
    "fours-untold",  # a count of hits, where it matters how many of them are fours
]

QUOTED_LENGTH: Final = 80
SUMMON: Final = re.compile(r"summon (?P<name>.+?) (?P<region>\S+)(?: from (?P<origin>\S+))?")
PLAY: Final = re.compile(r"play (?P<card>\S+) (?P<region>\S+)")


def explain(state: State, text: str) -> Refusal:
    asked = question(state)
    if asked is None:
        return Refusal.of("game-over")
    text = text[:QUOTED_LENGTH]
    found = None
    if asked.god == NOBODY:
        lacks_fours = shortcuts.find(state, asked, f"{text} with 0 fours") is not None
        found = Refusal.of("fours-untold" if lacks_fours else "not-told", detail=text)
    elif isinstance(asked, summoning.Turn):
        plain_text = text.removesuffix(shortcuts.BY_HAND)
        is_legal = any(move.text == plain_text for move in state.moves)
        found = None if is_legal else _about_turn(state, asked.god, plain_text)
    elif isinstance(asked, hits.AssignHits):
        found = _about_hits(state, asked, text)
    elif text.startswith("discard ") and state.moves[0].verb == "discard":
        found = _about_hand(state, asked.god, text.removeprefix("discard "))
    return found or Refusal.of("not-offered", asked.god, detail=text)


def _about_turn(state: State, god: God, text: str) -> Refusal | None:
    match = SUMMON.fullmatch(text) or PLAY.fullmatch(text)
    if match is None:
        return None
    words = match.groupdict()
    for word in (words["region"], words.get("origin")):
        if word is not None and word not in REGIONS:
            return Refusal.of("unknown-region", god, detail=word)
    region = REGIONS.index(words["region"])
    if "card" in words:
        card = words["card"]
        return _about_hand(state, god, card) or _about_play(state, god, card, region)
    origin = NOWHERE if words["origin"] is None else REGIONS.index(words["origin"])
    return _about_summon(state, god, words["name"], origin, region)


def _about_hand(state: State, god: God, card: str) -> Refusal | None:
    if card in hands.could_hold(state, god):
        return None
    known = (card,) if card in state.rules.chaos else ()
    return Refusal.of("not-in-hand", god, cards=known, detail=card)


def _about_summon(state: State, god: God, name: str, origin: Region, region: Region) -> Refusal:
    able = summoning.summonable(state, god)
    figure = next((one for one, called, at in able if (called, at) == (name, origin)), None)
    if figure is None:
        if name not in KINDS:
            return Refusal.of("unknown-figure", god, detail=name)
        kind = "not-in-reserve" if origin == NOWHERE else "no-figure-there"
        return Refusal.of(kind, god, origin, figure=plain(god, KINDS.index(name)))
    if origin == region:
        return Refusal.of("already-there", god, region)
    if region not in summoning.reach(state, god):
        return Refusal.of("out-of-reach", god, region)
    if origin != NOWHERE and (ban := summoning.ban_on_leaving(state, figure, origin)):
        return Refusal.of("cannot-leave", god, origin=origin, figure=figure, source=ban.card)
    if ban := summoning.ban_on_arriving(state, figure, region):
        return Refusal.of("cannot-arrive", god, region, figure=figure, source=ban.card)
    return _too_costly(state, god, costs.summon_cost(state, god, figure, origin, region))


def _about_play(state: State, god: God, card: str, region: Region) -> Refusal:
    if state.ruins[region]:
        return Refusal.of("ruined", god, region)
    if ban := summoning.ban_on_playing(state, god, card, region):
        return Refusal.of("cannot-play", god, region, cards=(card,), source=ban.card)
    if holds(summoning.card_regions(state, god), region):
        return _too_costly(state, god, costs.card_cost(state, god, card, region))
    cards = len(spaces.cards_in(state, region))
    if cards >= CARD_SPACES:
        return Refusal.of("spaces-full", god, region, amount=cards)
    for effect in state.effects("extra_spaces", region):
        if effect.extra(state, god, region) < 0:
            return Refusal.of("fewer-spaces", god, region, source=effect.card)
    return Refusal.of("space-blocked", god, region)


def _too_costly(state: State, god: God, cost: int) -> Refusal:
    return Refusal.of("too-costly", god, amount=cost, values=(state.power[god],))


def _about_hits(state: State, asked: hits.AssignHits, text: str) -> Refusal | None:
    god, region = asked.god, hits.current(state).region
    if text in ("done", "pass"):
        return Refusal.of("must-kill", god)
    verb, _, words = text.partition(" ")
    if verb != "kill" or not words.startswith((*GODS, "peasant")):
        return None
    figure = next((one for one in hits.living_enemies(state) if one.words == words), None)
    if figure is None:
        return Refusal.of("not-a-target", god, region, detail=words)
    if figure not in hits.targets(state, asked.attacker, region, asked.spared):
        return Refusal.of("protected", god, figure=figure)
    if hits.is_guarded(state, figure, region):
        return Refusal.of("guarded", god, figure=figure)
    needed = hits.hits_to_kill(state, asked.attacker, figure, region)
    usable = (asked.hits_for(state, figure),)
    return Refusal.of("too-few-hits", god, figure=figure, amount=needed, values=usable)
