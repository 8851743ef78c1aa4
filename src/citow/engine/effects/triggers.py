"""Sentences that act: when they do, who does it, where, and what must be chosen first.

A verb either acts at once (`can`, `act`), or has its pieces picked one at a time (`offers`,
`pick`). Everything else about a sentence is the same for all verbs, and is here.
"""

from __future__ import annotations

from typing import ClassVar, Final

from citow.content.grammar import IN_EACH, PICKED_GODS, TRIGGERS
from citow.content.ids import KINDS, TOKENS
from citow.content.sentences import Sentence
from citow.engine import moves
from citow.engine.constants import ALL_REGIONS, NO_TOKEN, NOBODY, NOWHERE, God, Region
from citow.engine.effect import Effect, Source, Trait
from citow.engine.effects.facts import (
    OWN,
    Amount,
    all_hold,
    belongs,
    facts_of,
    kinds_of,
    looks_afar,
    regions_of,
    tokens_of,
    whose_of,
)
from citow.engine.figures import Figure
from citow.engine.moves import Move
from citow.engine.standings import by_threat, chooser, leaders
from citow.engine.state import DOMINATED, State, count_up
from citow.engine.statements import Prompt
from citow.engine.steps import Ask, Step

MOST_PICKS: Final = 40
CHOSEN: Final = "chosen"  # the stage of a question that follows the choice of a god
_TRAITS: Final[dict[str, Trait]] = {
    "shield": "shields",
    "mark": "marks",
    "control": "controls",
    "choose": "offers-options",
}


class Clause(Step):
    """A sentence that had to wait has its turn: one within another, or the next on a deed."""

    id = "clause"

    def __init__(
        self,
        effect: Triggered,
        you: God,
        region: Region,
        that: God = NOBODY,
        origin: Region = NOWHERE,
    ) -> None:
        self.effect: Final = effect
        self.you: Final = you
        self.region: Final = region
        self.that: Final = that
        self.origin: Final = origin

    def run(self, state: State) -> None:
        self.effect.start(state, self.you, self.region, self.that, self.origin)


def _in_turn(state: State, clause: Clause, work: list[Step]) -> None:
    """At once, unless an earlier effect has yet to finish."""
    work += [clause] if work else state.pushed_by(lambda: clause.run(state))


class Triggered(Effect):
    verbs: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self, sentence: Sentence, source: Source, index: int, when: str, clauses: list[Triggered]
    ) -> None:
        super().__init__(source, index, [TRIGGERS[when].hook] if sentence.when else [])
        self.sentence: Final = sentence
        self.verb: Final = sentence.do
        self.when: Final = when  # of the outermost sentence
        self.clauses: Final = clauses
        self.within += clauses
        self.then: Final = clauses[-1] if sentence.then else None
        self.who: Final = sentence.who or "you"
        self.where: Final = sentence.where or "here"
        self.may: Final = bool(sentence.may)
        self.whose: Final = whose_of(sentence.whose)
        self.kinds = kinds_of(sentence.figures)
        self.token: Final = NO_TOKEN if sentence.token is None else TOKENS.index(sentence.token)
        self.tokens: Final = tokens_of(sentence.tokens)
        self.regions: Final = regions_of(sentence.regions)
        self.choose: Final = 1 if sentence.choose is None else sentence.choose
        self.how_many: Final = Amount(sentence, source)
        self.is_in_each: Final = self.where in IN_EACH
        self.is_placed: Final = self.is_in_each or self.where == "here"  # no region is chosen
        self._by: Final = whose_of(sentence.by)
        self._about: Final = kinds_of(sentence.about)
        self._costing: Final = sentence.costing or 0
        self._once: Final = sentence.once or ""
        self._use: Final = self.card if self.space < 0 else f"{self.card}-{self.space}"
        self._conditions: Final = facts_of(sentence.if_, source)
        self._with: Final = facts_of(sentence.with_, source)
        self._having: Final = facts_of(sentence.having, source)
        self._picks_god: Final = self.who in PICKED_GODS
        killers = [fact.figures for fact in sentence.if_ or () if when == "kills"]
        named = [sentence.about, *killers]
        self.kind = KINDS.index(sentence.figure or next(filter(None, named), KINDS)[0])
        self.is_clause = sentence.when is None
        self.looks_afar = (
            looks_afar(sentence)
            or bool(clauses or sentence.once)
            or self.who != "you"
            or (self.verb in ("move-figures", "move-tokens"))
            or (self.verb == "place-figures" and when in ("kills", "dies", "after-first-battle"))
        )
        self.trait = _TRAITS.get(self.verb)
        self.picks = self.is_picking()

    # What a verb says for itself.

    def is_picking(self) -> bool:
        return False

    def is_one_by_one(self) -> bool:
        """Whether it can stop, or something follows, between one piece and the next."""
        is_several = self.how_many.each > 1 or self.sentence.per is not None
        return is_several and (self.may or self.then is not None)

    def can(self, state: State, god: God, region: Region) -> bool:
        return True

    def act(self, state: State, god: God, region: Region, amount: int, work: list[Step]) -> None:
        """Whatever must follow is added to `work`."""
        raise NotImplementedError

    def offers(self, state: State, ask: Ask, region: Region) -> list[Move]:
        raise NotImplementedError

    def pick(self, state: State, ask: Ask, move: Move) -> None:
        raise NotImplementedError

    # When.

    def fire(self, state: State, moment: str, region: Region) -> None:
        if self.when != "dominates":
            self.start(state, self.god, region)
            for sequel in self.within[len(self.clauses) :]:
                sequel.fire(state, moment, region)
        else:
            for god in state.rules.gods:
                if (DOMINATED, god, region) in state.this_round and self._is_by(god):
                    self.start(state, self.god, region, god)

    def _is_by(self, god: God) -> bool:
        return god != NOBODY and belongs(self._by, self.god, god)

    def on_summon(self, state: State, god: God, move: Move, cost: int, work: list[Step]) -> None:
        figure = move.piece
        if figure.kind not in self._about or cost < self._costing:
            return
        if self.when == "summoned":
            if figure.owner == self.god:
                _in_turn(state, Clause(self, god, move.region, god, move.origin), work)
        elif self._is_by(god) and not (self._is_own_upgrade() and figure.owner != god):
            _in_turn(state, Clause(self, self.god, move.region, god, move.origin), work)

    def _is_own_upgrade(self) -> bool:
        """Such a sentence follows the figures that its god owns, whoever controls them (C5)."""
        return self.is_upgrade and self._by == OWN

    def on_card(self, state: State, god: God, card: str, region: Region, work: list[Step]) -> None:
        if self._is_by(god) and state.rules.card_data[card].cost >= self._costing:
            _in_turn(state, Clause(self, self.god, region, god), work)

    def on_kill(
        self, state: State, killer: God, figure: Figure, region: Region, work: list[Step]
    ) -> None:
        if figure.kind not in self._about:
            return
        if self.when == "dies" and self._is_own_upgrade():
            if figure.owner == self.god:
                _in_turn(state, Clause(self, figure.god, region, figure.god), work)
        elif self._is_by(god := killer if self.when == "kills" else figure.god):
            _in_turn(state, Clause(self, self.god, region, god), work)

    # If, who and where.

    def start(
        self, state: State, you: God, here: Region, that: God = NOBODY, origin: Region = NOWHERE
    ) -> None:
        """`that` is the god whose deed set it off, and `origin` where its figure came from."""
        if self._is_used(state, here) or not all_hold(self._conditions, state, you, here):
            return
        if self._picks_god:
            state.push(Ask(self.decider(state, you), self, here))
        elif self.where != "origin":
            self.carry_out(state, you, here, that, "", ())
        elif origin != NOWHERE:
            self.carry_out(state, you, here, that, "", (origin,))

    def decider(self, state: State, god: God) -> God:
        """O1."""
        return chooser(state) if god == NOBODY else god

    def _scope(self, here: Region) -> tuple[str, God, Region]:
        is_regional = self._once == "region" or self.space >= 0
        return self._use, self.god, here if is_regional else NOWHERE

    def _is_used(self, state: State, here: Region) -> bool:
        return bool(self._once) and self._scope(here) in state.this_round

    def carry_out(
        self, state: State, you: God, here: Region, that: God, stage: str, picked: tuple[int, ...]
    ) -> None:
        work: list[Step] = []
        for region in self.places(state, here) if self.is_in_each else [here]:
            for god in self._doers(state, you, region, that):
                amount = self.how_many.of(state, god, region)
                if not amount:
                    continue
                if self.picks or self.may or not self.is_placed:
                    left = amount if self.picks else 1 if self.is_placed else self.choose
                    asked, left = self.decider(state, god), min(left, MOST_PICKS)
                    work.append(self.question(asked, here, region, left, stage, picked))
                elif self.can(state, god, region):
                    self.act(state, god, region, amount, work)
                    self.done(state, god, here, region, work)
        state.push_all(work)

    def question(
        self, god: God, here: Region, region: Region, left: int, stage: str, picked: tuple[int, ...]
    ) -> Ask:
        elsewhere = here if self._once and region != here else None
        return Ask(god, self, region, left, self.may, stage, picked, set_off_in=elsewhere)

    def _doers(self, state: State, you: God, region: Region, that: God) -> list[God]:
        who = self.who
        if who == "you":
            return [you]
        if self._picks_god:
            return [that]
        gods = self._qualified(state, you, region)
        if who == "that-god":
            return [that] if that in gods else []
        if who == "highest-threat":
            return by_threat(state, gods)[-1:]
        return by_threat(state, gods)[:1] if who == "lowest-threat" else gods

    def _qualified(self, state: State, you: God, region: Region) -> list[God]:
        spared = you if self.who.endswith("opponent") else NOBODY
        gods = [god for god in state.rules.gods if god != spared]
        return [god for god in gods if all_hold(self._having, state, god, region)]

    def places(self, state: State, here: Region) -> list[Region]:
        """The regions that the sentence reaches, or may choose among."""
        if self.where == "here":
            return [here]
        among = state.rules.adjacent[here] if self.where.endswith("adjacent") else self.regions
        return [region for region in among or ALL_REGIONS if self.suits(state, region)]

    def suits(self, state: State, region: Region) -> bool:
        return all_hold(self._with, state, self.god, region)

    def done(self, state: State, god: God, here: Region, region: Region, work: list[Step]) -> None:
        """The sentence has done something in `region`."""
        self.use_up(state, here)
        self.go_on(state, god, here, region, work)

    def use_up(self, state: State, here: Region) -> None:
        if self._once and not self._is_used(state, here):
            count_up(state.this_round, *self._scope(here))

    def go_on(self, state: State, god: God, here: Region, region: Region, work: list[Step]) -> None:
        if self.then is not None:
            self.follow(state, self.then, god, here if region == NOWHERE else region, work)

    def follow(
        self, state: State, clause: Triggered, god: God, region: Region, work: list[Step]
    ) -> None:
        work.append(Clause(clause, NOBODY if self.god == NOBODY else god, region))

    # Questions. A saved one has the stage "" if it is its sentence's first.

    def prompt(self, ask: Ask) -> Prompt:
        """`detail` is the sort of question, and `values` leads a reader to the sentence."""
        stage = "" if ask.stage == CHOSEN else ask.stage
        first = self.sentence.asks if ask.stage != CHOSEN else None
        kind = first or ("choose-god" if self._picks_god and not ask.stage else self.verb)
        if self._picks_god and not ask.stage:
            detail = "god"
        else:
            detail = stage or ("piece" if self.picks else "offer" if self.is_offer() else "region")
        return Prompt.of(
            f"{kind}-{stage}" if stage else kind,
            ask.god,
            NOWHERE if self.verb == "discard" and detail == "piece" else ask.region,
            figure=ask.figure,
            token=self._token_asked_about(ask),
            source=self.card,
            amount=ask.left,
            values=(self.index,),
            detail=detail,
        )

    def is_offer(self) -> bool:
        """Whether a question of a verb that picks nothing can only be answered yes or no."""
        return self.where == "here" if self.verb == "place-tokens" else self.is_placed

    def asking(self) -> Sentence | None:
        return self.sentence

    def _token_asked_about(self, ask: Ask) -> int:
        tokens = self.tokens
        if self.verb in ("place-figures", "remove-corruption"):  # the token that lets it happen
            tokens = tuple(
                [token for fact in self._conditions + self._with for token in fact.tokens]
            )
        return ask.token if ask.token != NO_TOKEN else tokens[0] if len(tokens) == 1 else self.token

    def choices(self, state: State, ask: Ask) -> list[Move]:
        here = ask.region
        if self._picks_god and not ask.stage:
            return [moves.choose_god(god) for god in self._candidates(state, here)]
        places = [here] if self.is_placed else self.places(state, here)
        if self.picks:
            places = [ask.picked[0]] if self.where == "origin" else places
            return [move for region in places for move in self.offers(state, ask, region)]
        return [
            moves.choose_god(ask.god) if region == NOWHERE else moves.choose_region(region)
            for region in places
            if region not in ask.picked and self.can(state, self._actor(ask), region)
        ]

    def _actor(self, ask: Ask) -> God:
        """The god who only chooses for the Old World has no part in what is done."""
        return NOBODY if self.god == NOBODY and self.who == "you" else ask.god

    def _candidates(self, state: State, here: Region) -> list[God]:
        gods = self._qualified(state, self.god, here)
        if self.who != "one-opponent":
            gods = leaders(gods, state.vp if self.who == "most-vp" else [-vp for vp in state.vp])
        places = self.places(state, here)
        return gods if any(self.can(state, god, at) for god in gods for at in places) else []

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        god, here = self._actor(ask), ask.region
        if self._picks_god and not ask.stage:
            self.carry_out(state, self.god, here, move.god, CHOSEN, ())
            return
        work: list[Step] = []
        self.use_up(state, here if ask.set_off_in is None else ask.set_off_in)
        if self.picks:
            ask.again(state)
            self.go_on(state, god, here, move.region, work)
            state.push_all(work)
            self.pick(state, ask, move)
        else:
            ask.again(state, move.region)
            self.act(state, god, move.region, self.how_many.of(state, god, here), work)
            self.go_on(state, god, here, move.region, work)
            state.push_all(work)
