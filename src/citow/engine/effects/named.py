"""The base of effects that are one of a kind. A class's docstring says what it does."""

from typing import ClassVar, Final

from citow.content.grammar import Holder
from citow.content.ids import GODS, KINDS, TOKENS
from citow.content.model import EffectSpec
from citow.engine.constants import NO_TOKEN, NOBODY, Region
from citow.engine.effect import Effect, Source, Trait
from citow.engine.effects.facts import kinds_of, tokens_of
from citow.engine.state import State
from citow.engine.statements import Prompt
from citow.engine.steps import Ask


class Named(Effect):
    name: ClassVar[str] = ""  # what content and saved games call it
    fits: ClassVar[Holder] = "card"
    uses: ClassVar[tuple[str, ...]] = ()  # hooks
    takes: ClassVar[tuple[str, ...]] = ()
    may_take: ClassVar[tuple[str, ...]] = ()
    has_trait: ClassVar[Trait | None] = None

    def __init__(self, spec: EffectSpec, source: Source, index: int) -> None:
        super().__init__(source, index, self.uses)
        self.trait = self.has_trait
        self.amount = spec.amount or 0
        self.bonus: Final = spec.bonus or 0
        self.threshold: Final = spec.threshold or 0
        self.spared: Final = NOBODY if spec.god is None else GODS.index(spec.god)
        self.kind = KINDS.index(spec.figure or "cultist")
        self.kinds = kinds_of(spec.figures)
        self.upgrade([self.kind] if spec.figure else [])
        self.token: Final = TOKENS.index(spec.token) if spec.token else NO_TOKEN
        self.near: Final = TOKENS.index(spec.near) if spec.near else NO_TOKEN
        self.tokens: Final = tokens_of(spec.tokens)

    def ask(self, state: State, region: Region, times: int = 1, optional: bool = False) -> None:
        """Put this effect's question to its owner."""
        state.push(Ask(self.god, self, region, times, optional))

    def prompt(self, ask: Ask) -> Prompt:
        kind = f"{self.name}-{ask.stage}" if ask.stage else self.name
        return Prompt.of(
            kind,
            ask.god,
            ask.region,
            figure=ask.figure,
            token=self.token,
            source=self.card,
            amount=ask.left,
        )
