"""What every phone at a real table shows. All of it is drawn from the spectators' view."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citow.content.ids import GODS, REGIONS, TOKENS
from citow.engine import run
from citow.engine.chance import FACES
from citow.engine.constants import NOBODY, NOWHERE
from citow.engine.events import Event, FigureEvent, FigureMoved, Played, Rolled, Summoned
from citow.engine.phases.hits import fours_matter
from citow.engine.shortcuts import SKIP_SUMMONING
from citow.engine.state import State
from citow.engine.table_questions import starting_tokens
from citow.formats.names import fold
from citow.learn.cards import CardFace
from citow.learn.differences import set_name
from citow.learn.links import rule_of_prompt
from citow.server.model import Entry, Reader
from citow.server.pages.board import render_board
from citow.server.pages.companion.chores import chores_of, stages
from citow.server.pages.rendering import render, speaker_of
from citow.server.pages.table import parts, prompt
from citow.server.pages.table.log import Line, write_log
from citow.server.tables import instructions, real_tables
from citow.server.tables.service import Tables
from citow.text import Speaker


class Instruction(NamedTuple):
    god: str
    version: int  # of its first move
    lines: list[Line]
    lit: str  # a CSS selector of what it names on the map


class Screen:
    faces = FACES

    def __init__(self, tables: Tables, onlooker: Reader, language: str) -> None:
        self.table = table = onlooker.table
        history = tables.history(onlooker)
        self.entries = entries = instructions.standing(history)
        self.was_taken_back = history[-1].kind == "undo"
        self.view = tables.view(onlooker)
        self.speaker = speaker = speaker_of(language, self.view.state.rules)
        news = instructions.news(entries)
        self.instruction: Instruction | None = None
        if waiting := real_tables.instruction(table, entries):
            self.instruction = _instruction(
                waiting.instruction[0], waiting.told, self.view.state, speaker
            )
            if waiting.after:  # the table as the move leaves it, and not yet as the phases do
                own = len(instructions.own_events(entries[-1]))
                self.view = tables.view_during(onlooker, entries[-1], own)
        elif table.result:
            last = instructions.BotsPart.of(instructions.latest_bot_moves(entries))
            news += last.told + last.after
        self.state = state = self.view.state
        self.stages = stages(news, state, speaker)
        # The list of things to do shows this card, so its question need not.
        self.revealed = next((one.source for one in news if one.kind == "old-world"), None)
        self.board = render_board(self.view, speaker)
        self.standings = [parts.standing(state, god) for god in state.rules.gods]
        self.set_name = set_name(state.rules.content, speaker)
        self.has_bots = any(seat.bot for seat in table.seats.values())
        self.can_take_back = any(not entry.bot for entry in entries[1:])

    @property
    def kind(self) -> str:
        """Of the step, which is also the name of its template."""
        if self.instruction:
            return "instruction"
        if self.view.prompt is None:
            return "result"
        if self.table.bot_to_move:
            return "thinking"
        if self.view.to_move == NOBODY:
            return {"tell-tokens": "tokens", "tell-card": "cards"}.get(
                self.view.prompt.kind, "dice"
            )
        if run.point(self.state) == run.TURN:
            return "turn"
        return "cards" if self.view.moves[0].verb == "upgrade" else "question"

    @property
    def asks(self) -> str:
        """It stays the same while the starting tokens, or the dice of one roll, are entered."""
        asked = self.view.prompt
        if asked and self.kind in ("tokens", "dice"):
            return f"{asked.kind} {asked.god} {asked.region} {asked.detail}"
        return str(self.table.version)

    @property
    def rule(self) -> str | None:
        return rule_of_prompt(self.view.prompt) if self.view.prompt else None

    @property
    def latest_region(self) -> str:
        """Where a correction most likely belongs."""
        asked = self.view.prompt
        named = [event.region for event in self.entries[-1].events if event.region]
        return (asked and asked.region) or (named[-1] if named else "empire")

    @property
    def sets_board_again(self) -> bool:
        """Whether the last summoning was entered at once."""
        earlier = (one for one in self.entries if one.round >= self.state.round - 1)
        return any(entry.move == SKIP_SUMMONING.text for entry in earlier)

    def face(self, card: str) -> CardFace:
        return CardFace(card, self.state.rules, self.speaker)

    def steps(self) -> list[prompt.Step]:
        return prompt.steps(self.view, self.speaker)

    def followers(self) -> dict[str, parts.Follower]:
        found = parts.followers(self.state, self.view.to_move, self.speaker)
        return {follower.kind: follower for follower in found}

    def playable(self) -> list[CardFace]:
        cards = {move.card for move in self.view.moves if move.verb == "play"}
        return sorted(map(self.face, cards), key=lambda card: (card.cost, _printed(card)))

    def cards(self) -> list[tuple[CardFace, str]]:
        """Those that the question offers, by title, each with its move."""
        loose = [move for move in self.view.moves if move.card and move.region == NOWHERE]
        offered = [(self.face(move.card), move.text) for move in loose]
        return sorted(offered, key=lambda one: _printed(one[0]))

    def battles_to_come(self) -> list[str]:
        """The other regions in which dice will be rolled in this phase, as things stand."""
        assert self.view.prompt
        ahead = run.with_dice(self.state)
        run.until(ahead, run.DOMINATION | run.BETWEEN_TURNS | run.DRAW_PHASE, lambda *_: None)
        rolled = [event.region for event in ahead.events or () if isinstance(event, Rolled)]
        return [at for at in dict.fromkeys(rolled) if at and at != self.view.prompt.region]

    def fours_matter(self) -> bool:
        assert self.view.prompt and self.view.prompt.region
        return fours_matter(self.state, REGIONS.index(self.view.prompt.region))

    def starting_tokens(self) -> Iterator[tuple[str, list[tuple[str, str | None, bool]]]]:
        """For each region, each token with the move that lays it, and whether it lies there."""
        legal = {(move.token, move.region): move.text for move in self.view.moves}
        tokens = sorted(set(starting_tokens(self.state.rules)))
        for at, region in enumerate(REGIONS):
            here = self.state.tokens[at]
            yield region, [(TOKENS[one], legal.get((one, at)), here[one] > 0) for one in tokens]

    def token_pool(self) -> dict[str, int]:
        pool = starting_tokens(self.state.rules)
        return {TOKENS[token]: pool.count(token) for token in sorted(pool)}


def _printed(card: CardFace) -> str:
    return fold(card.printed_title or card.title)


def _instruction(
    first: Entry, told: Sequence[Event], state: State, speaker: Speaker
) -> Instruction:
    assert first.god in GODS
    lines = [
        chore.line
        for event in told
        if event.visible_to(None)
        for chore in chores_of(event, state, speaker)
    ]
    lit = dict.fromkeys(selector for event in told for selector in _named_on_the_map(event))
    return Instruction(first.god, first.version, lines, ", ".join(lit))


def _named_on_the_map(event: Event) -> Iterator[str]:
    if isinstance(event, Summoned | FigureMoved) and event.origin:
        yield f'[data-region="{event.origin}"]'
    if event.region:
        yield (region := f'[data-region="{event.region}"]')
        if isinstance(event, FigureEvent):
            yield f'{region} [data-figure="{event.figure}"]'
        elif isinstance(event, Played):
            yield f'{region} [data-card="{event.card}"]'


def render_screen(tables: Tables, onlooker: Reader, language: str) -> str:
    screen = Screen(tables, onlooker, language)
    return render("companion/screen", screen.speaker, screen=screen, table=screen.table)


def render_log(tables: Tables, onlooker: Reader, language: str) -> str:
    """The standing entries, the latest first, each with what can be done about it."""
    speaker = speaker_of(language, tables.view(onlooker).state.rules)
    entries = [
        (entry, write_log([entry.seen_by(None)], speaker), instructions.moves_a_piece(entry))
        for entry in reversed(instructions.standing(tables.history(onlooker)))
        if entry.events
    ]
    return render("companion/log", speaker, entries=entries)
