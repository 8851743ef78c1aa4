"""Making a game agree with the real table that it follows; see docs/python-api.md."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

from citow.content import Content
from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.engine import hands, pieces, resume, run, spaces
from citow.engine.chance import Chance, ToldChance
from citow.engine.constants import (
    ALL_KINDS,
    ALL_REGIONS,
    NO_SPACE,
    NOBODY,
    NOWHERE,
    PEASANT,
    RUINATION_CARDS,
    God,
    Kind,
    Region,
)
from citow.engine.events import Corrected
from citow.engine.figures import SLAIN, plain
from citow.engine.phases import old_world
from citow.engine.phases.corruption import next_ruination_card
from citow.engine.save.read import unsound_part
from citow.engine.set_up import holding_real_cards, old_world_deck_size
from citow.engine.state import DOMINATED, KILLS, PLACED, State
from citow.formats.mistakes import Mistake, Place, Problem, quoted
from citow.formats.names import names_in
from citow.formats.parsing import Normaliser, validated
from citow.formats.positions.answer import tables
from citow.formats.positions.model import (
    CorrectedSheet,
    Correction,
    Position,
    Presence,
    RegionTable,
)
from citow.formats.positions.set_up import (
    Box,
    RegionSetUp,
    check_dial,
    check_stored,
    lay_track_captives,
    note_used_upgrades,
    set_up,
    take_track,
)

PILES: Final = ("hand", "deck", "discards", "stored")
SECRET_PILES: Final = ("hand", "deck")
# The order in which piles give up a card that a correction puts elsewhere. A person may have
# played it unnoticed. A dealt god cannot have, so more likely it was cleared away too soon.
REAL_SOURCES: Final = PILES
DEALT_SOURCES: Final = ("discards", "deck", "hand", "stored")


def corrected(state: State, data: object) -> State:
    """A copy at its next decision, with its `events`. Raises a Mistake for what cannot be."""
    after = state.copy()
    after.events = []
    correct(after, data)
    run.advance(after)
    return after


def correct(state: State, data: object, *, is_public: bool = False) -> None:
    """For `record_act`. A Mistake leaves the state half changed, so give it a copy.

    A correction that `is_public` comes from people who must not learn the dealt hands by it.
    """
    if not isinstance(data, Mapping):
        raise Mistake((), Problem("shape.not-a-position", given=quoted(data)))
    names = names_in(state.rules.content)
    correction = validated(Correction, Normaliser(names, Correction).normalised(data))
    _check_secrets(state, correction, is_public)
    before, events, state.events = state.copy(), state.events, None
    _apply(state, correction)
    state.events = events
    for event in _differences(before, state):
        state.emit(event)
    resume.after_correction(state, before)
    if place := unsound_part(state):
        raise Mistake((), Problem("correction.unsound", place=place))


def taken_up(
    position: Position,
    content: Content,
    dealt: Iterable[str] = (),
    more: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> State:
    """A game at a real table, from the start of the position's first phase.

    `more` is a correction, for what a position cannot say: `round`, `rounds_left`, `hand_size`.
    """
    state = set_up(position, content)
    state.chance = ToldChance(Chance.seeded(seed).key)
    state.held, state.acted = holding_real_cards(state.rules, dealt), None
    for god in state.rules.gods:  # a position's shuffles can be foreseen, and its decks be short
        state.decks[god] = ()
        state.decks[god] = state.chance.shuffled(_lacking(state, god).elements())
    resume.from_phase(state, position.phases[0])
    correct(state, more or {})
    if position.old_world_deck is None and "rounds_left" not in (more or {}):
        revealed = state.round - (position.phases[0] == "old-world")
        old_world.deal_deck(state, max(0, old_world_deck_size(len(state.rules.gods)) - revealed))
    state.events = []
    run.advance(state)
    return state


def public_tables(state: State) -> dict[str, Any]:
    """All that everybody can see, as a correction that would change nothing."""
    shown = tables(state)
    for god in state.rules.god_ids:
        shown[god]["hand_size"] = len(shown[god].pop("hand"))
        del shown[god]["deck"]
    shown["rounds_left"] = len(shown.pop("old_world_deck"))
    return shown | ({"round": state.round} if state.round else {})


def _named_piles(sheet: CorrectedSheet) -> list[str]:
    given = sheet.model_fields_set
    return [key for key in PILES if key in given and getattr(sheet, key) is not None]


def _check_secrets(state: State, correction: Correction, is_public: bool) -> None:
    for god, sheet in correction.sheets().items():
        is_real = state.holds_real_cards(god)
        for key in _named_piles(sheet):
            if key in SECRET_PILES and (is_real or is_public):
                cause = "correction.real-cards" if is_real else "correction.secret-cards"
                raise Mistake((GODS[god], key), Problem(cause, god=GODS[god]))


def _apply(state: State, correction: Correction) -> None:
    box, sheets, regions = Box(state.rules), correction.sheets(), correction.regions()
    for god, sheet in sheets.items():
        _correct_sheet(state, box, box.god(GODS[god], (GODS[god],)), sheet)
    _correct_old_world(state, box, correction)
    state.refresh_global_effects()
    _correct_ruins(state, regions)
    lifted = Counter(card for here in state.spaces for card in here)
    for region, table in regions.items():
        RegionCorrection(state, box, region, table).lay()
    lifted -= Counter(card for here in state.spaces for card in here)
    _count_components(state, correction)
    for god in state.rules.gods:
        _correct_piles(state, box, god, sheets.get(god, CorrectedSheet()), lifted)


def _correct_sheet(state: State, box: Box, god: God, sheet: CorrectedSheet) -> None:
    given, name = sheet.model_fields_set, GODS[god]
    check_dial(state, god, sheet)
    for key in given & {"vp", "dial", "counters", "power", "peasants"}:
        getattr(state, key)[god] = getattr(sheet, key)
    if "upgrades" in given:
        choices = state.rules.upgrade_choices[god]
        state.upgrades[god] = box.take_cards(sheet.upgrades, choices, (name, "upgrades"), "upgrade")
    if "used_upgrades" in given:
        _correct_uses(state, box, god, NOWHERE, sheet.used_upgrades, (name,))


def _correct_uses(
    state: State, box: Box, god: God, region: Region, typed: tuple[str, ...], place: Place
) -> None:
    for card in state.rules.upgrade_choices[god]:
        state.this_round.pop((card, god, region), None)
    note_used_upgrades(state, box, god, region, typed, place)


def _correct_old_world(state: State, box: Box, correction: Correction) -> None:
    given, size = correction.model_fields_set, len(state.old_world_deck)
    if "round" in given:
        state.round = correction.round
    track = take_track(box, correction.old_world_track)
    if "old_world_track" in given and track != tuple(filter(None, state.track)):
        _correct_track(state, track)
        old_world.deal_deck(state, size)
    if "rounds_left" in given and correction.rounds_left != size:
        if correction.rounds_left > (limit := len(old_world.unrevealed(state))):
            raise Mistake(("rounds_left",), Problem("correction.old-world", limit=limit))
        old_world.deal_deck(state, correction.rounds_left)
    if "old_world_captives" in given:
        state.captives = tuple(one for one in state.captives if one.region != NOWHERE)
        lay_track_captives(state, box, correction.old_world_captives)


def _correct_track(state: State, track: tuple[str, ...]) -> None:
    """A new card would have pushed the latest along. If it replaces it, that one never came."""
    old, new, latest = Counter(filter(None, state.track)), Counter(track), state.track[0]
    if new - old and latest in old - new and latest in state.old_world_seen:
        state.old_world_seen = hands.without(state.old_world_seen, latest)
    old_world.set_track(state, (*track, "", "")[:2], list((old - new).elements()))
    state.old_world_seen += tuple((new - Counter(state.old_world_seen)).elements())


def _correct_ruins(state: State, regions: dict[Region, RegionTable]) -> None:
    """Those that are taken away go first, so that their cards are free again."""
    for region, table in sorted(regions.items(), key=lambda pair: pair[1].ruined):
        given, name, card = table.model_fields_set, REGIONS[region], table.unscored_card
        is_ruined = table.ruined if "ruined" in given else bool(state.ruins[region])
        if card and not is_ruined:
            raise Mistake((name, "unscored_card"), Problem("table.not-ruined"))
        if card not in (0, state.ruins[region]) and card in state.ruins:
            holder = REGIONS[state.ruins.index(card)]
            problem = Problem("table.ruination-card", number=card, region=holder)
            raise Mistake((name, "unscored_card"), problem)
        number = card or state.ruins[region] or next_ruination_card(state)
        free = [one for one in range(1, RUINATION_CARDS + 1) if one not in state.ruins]
        if is_ruined and not number and not free:
            problem = Problem("table.ruins", made=RUINATION_CARDS + 1, limit=RUINATION_CARDS)
            raise Mistake((name, "ruined"), problem)
        state.ruins[region] = (number or free[0]) if is_ruined else 0
        if card and region not in state.unscored:
            state.unscored += (region,)
        elif not is_ruined or ("unscored_card" in given and not card):
            state.unscored = tuple(one for one in state.unscored if one != region)


class RegionCorrection(RegionSetUp):
    """Reserves are left for `_count_components` to put right."""

    def lay(self) -> None:
        state, table, region = self.state, self.table, self.region
        given = table.model_fields_set
        state.tokens[region] = tuple(
            getattr(table, key) if key in given else amount
            for key, amount in zip(TOKENS, state.tokens[region], strict=True)
        )
        if "captives" in given:
            state.captives = tuple(one for one in state.captives if one.region != region)
        slain = [one for one in state.figures[region] if one.slain and "special" in given]
        for figure in state.figures[region] if "special" in given else ():
            pieces.alter(state, figure, region, plain(figure.owner, figure.kind))
        if given & {"cards", "card_spaces", "special"}:
            self._correct_cards()  # first, since a card that leaves may set a captive down
        for god, presence in table.presences().items():
            self._correct_presence(self.box.god(GODS[god], (self.name, GODS[god])), presence)
        if sum((DOMINATED, god, region) in state.this_round for god in state.rules.gods) > 1:
            raise Mistake((self.name,), Problem("region.dominated"))
        self.lay_specials_and_captives()
        for figure in slain:
            for alike in (figure.without_mark(SLAIN), plain(figure.owner, figure.kind)):
                if alike in state.figures[region]:
                    pieces.alter(state, alike, region, alike.with_mark(SLAIN))
                    break

    def _correct_presence(self, god: God, presence: Presence) -> None:
        state, region, given = self.state, self.region, presence.model_fields_set
        self.check_corruption(god, presence)
        for kind, key in enumerate(KINDS):
            if key in given:
                place = (self.name, GODS[god], key)
                Box(state.rules).take_figures(god, kind, getattr(presence, key), place)
                self._correct_figures(god, kind, getattr(presence, key))
        if "corruption" in given:
            amounts = list(state.corruption[region])
            amounts[god] = presence.corruption
            state.corruption[region] = tuple(amounts)
        for fact in given & {KILLS, PLACED, DOMINATED}:
            if amount := int(getattr(presence, fact)):
                state.this_round[fact, god, region] = amount
            else:
                state.this_round.pop((fact, god, region), None)
        if "used_upgrades" in given:
            place_of_god = (self.name, GODS[god])
            _correct_uses(state, self.box, god, region, presence.used_upgrades, place_of_god)

    def _correct_figures(self, god: God, kind: Kind, amount: int) -> None:
        """The slain leave first, and figures that differ from their fellows last."""
        here = self.state.figures[self.region]
        alike = [one for one in here if (one.owner, one.kind) == (god, kind)]
        for figure in sorted(alike, key=lambda one: (one.slain, one.is_plain))[amount:]:
            pieces.lift(self.state, figure, self.region)
        for _ in range(amount - len(alike)):
            pieces.put(self.state, plain(god, kind), self.region)

    def _correct_cards(self) -> None:
        state, table, region = self.state, self.table, self.region
        lying = spaces.cards_in(state, region)
        cards = tuple(card for _, card in lying)
        if "cards" in table.model_fields_set:
            cards = Box(state.rules).take_chaos_cards(table.cards, (self.name, "cards"))
        blocked = [one.blocks for one in state.figures[region] if one.blocks != NO_SPACE]
        blocked += [one.in_space - 1 for one in table.special if one.in_space]
        wanted = list(zip(self.spaces_for(cards, blocked), cards, strict=True))
        if not table.card_spaces:
            wanted = _staying_put(wanted, [one for one in lying if one[0] not in blocked])
        for space, card in lying:
            if (space, card) not in wanted:
                spaces.lift_card(state, region, space)
        for space, card in wanted:
            if (space, card) not in lying:
                spaces.lay_card(state, card, region, space)


def _staying_put(
    wanted: list[tuple[int, str]], lying: list[tuple[int, str]]
) -> list[tuple[int, str]]:
    """A card that is still there keeps its space, and with it the figure that it holds."""
    arriving, kept = [card for _, card in wanted], []
    for space, card in lying:
        if card in arriving:
            arriving.remove(card)
            kept.append((space, card))
    free = [space for space, _ in wanted if space not in dict(kept)]
    return kept + list(zip(free, arriving, strict=False))


def _count_components(state: State, correction: Correction) -> None:
    """What the correction names is counted last, so that an excess is found there."""
    box, named = Box(state.rules), correction.regions()
    for captive in state.captives:
        box.take_figures(captive.figure.owner, captive.figure.kind, 1, ("captives",))
    for god in [one for one in state.rules.gods if one not in correction.sheets()]:
        box.take_tokens(PEASANT, state.peasants[god], (GODS[god], "peasants"))
    for region in sorted(ALL_REGIONS, key=lambda one: one in named):
        name, figures = REGIONS[region], Counter((f.owner, f.kind) for f in state.figures[region])
        for token, amount in enumerate(state.tokens[region]):
            box.take_tokens(token, amount, (name, TOKENS[token]))
        for (god, kind), amount in figures.items():
            box.take_figures(god, kind, amount, (name, GODS[god], KINDS[kind]))
    for god in correction.sheets():
        box.take_tokens(PEASANT, state.peasants[god], (GODS[god], "peasants"))
    for god in state.rules.gods:
        state.reserve[god] = tuple(box.figures[god][kind] for kind in ALL_KINDS)


def _piles(state: State) -> dict[str, list[tuple[str, ...]]]:
    return dict(zip(PILES, (state.hands, state.decks, state.discards, state.stored), strict=True))


def _played(state: State, god: God) -> Iterator[tuple[str, Place]]:
    cards: list[tuple[str, Place]] = [(card, ()) for card in resume.cards_in_the_air(state)]
    for name, here in zip(REGIONS, state.spaces, strict=True):
        cards += [(card, (name, "cards")) for card in here if card]
    return (one for one in cards if state.rules.owner[one[0]] == god)


def _found(state: State, god: God) -> Counter[str]:
    found = Counter(card for card, _ in _played(state, god))
    return found + Counter(card for pile in _piles(state).values() for card in pile[god])


def _lacking(state: State, god: God) -> Counter[str]:
    return Counter(state.rules.decks[god]) - _found(state, god)


def _correct_piles(
    state: State, box: Box, god: God, sheet: CorrectedSheet, lifted: Counter[str]
) -> None:
    """A card that leaves the board is discarded.

    No pile's size may show whether a card that appears was in the hand or in the deck.
    """
    name, piles, size = GODS[god], _piles(state), len(state.hands[god])
    named, is_real = _named_piles(sheet), state.holds_real_cards(god)
    for card, place in _played(state, god):
        box.take_chaos_cards([card], place)
    for key in named:
        piles[key][god] = box.take_chaos_cards(getattr(sheet, key), (name, key), god)
    check_stored(state, box, god)

    sources = [key for key in (REAL_SOURCES if is_real else DEALT_SOURCES) if key not in named]
    for card in (_found(state, god) - Counter(state.rules.decks[god])).elements():
        key = next(key for key in sources if card in piles[key][god])
        piles[key][god] = hands.without(piles[key][god], card)
        size -= is_real and key in SECRET_PILES
    for card in _lacking(state, god).elements():
        homes = ("discards", "deck", "hand") if lifted[card] else ("deck", "discards", "hand")
        if (home := next((key for key in homes if key not in named), None)) is None:
            raise Mistake((name, "deck"), Problem("correction.lost-card", card=card))
        piles[home][god] += (card,)
    state.hands[god] = tuple(sorted(state.hands[god]))
    if "hand_size" in sheet.model_fields_set:
        _resize_hand(state, god, sheet.hand_size)
    elif is_real:
        _resize_hand(state, god, max(0, size))
    elif not set(named).intersection(SECRET_PILES):
        hands.draw(state, god, size - len(state.hands[god]))


def _resize_hand(state: State, god: God, size: int) -> None:
    hand = state.hands[god]
    if size > (limit := len(hand + state.decks[god] + state.discards[god])):
        problem = Problem("correction.hand-size", god=GODS[god], limit=limit)
        raise Mistake((GODS[god], "hand_size"), problem)
    if size < len(hand):
        hand = state.chance.shuffled(hand)
        state.hands[god] = tuple(sorted(hand[:size]))
        state.decks[god] += hand[size:]
    hands.draw(state, god, size - len(hand))


def _differences(before: State, after: State) -> Iterator[Corrected]:
    old = {(what, god, region): value for what, god, region, value in _entries(before)}
    for what, god, region, value in _entries(after):
        was = old.get((what, god, region), 0)
        if value == was:
            continue
        if isinstance(value, int):
            yield Corrected(what, god, region, int(value), (int(was),), ())
        else:
            cards = [after.rules.card_id(card) for card in value if isinstance(card, str)]
            yield Corrected(what, god, region, 0, (), tuple(cards))


def _entries(state: State) -> Iterator[tuple[str, God, Region, Any]]:
    """Each public number and list, by its key, its god and its region."""
    for name, entry in public_tables(state).items():
        god = GODS.index(name) if name in GODS else NOBODY
        region = REGIONS.index(name) if name in REGIONS else NOWHERE
        for key, value in (entry if isinstance(entry, dict) else {name: entry}).items():
            if key in GODS:
                yield from ((inner, GODS.index(key), region, one) for inner, one in value.items())
            elif key != "card_spaces":
                yield key, god, region, value
