"""Sentences that hold while their card is in play: changes to numbers, bans and permissions."""

from typing import Final

from citow.content.grammar import LASTING
from citow.content.ids import GODS
from citow.content.sentences import Sentence
from citow.engine.constants import NOBODY, NOWHERE, God, Region
from citow.engine.effect import Effect, Source
from citow.engine.effects.facts import Amount, all_hold, facts_of, kinds_of, looks_afar
from citow.engine.figures import Figure
from citow.engine.state import State, count_up


class Lasting(Effect):
    """A ban or a permission does no more than apply: its hook says to what."""

    def __init__(self, sentence: Sentence, source: Source, index: int) -> None:
        word = LASTING[sentence.do][sentence.number or sentence.what or ""]
        super().__init__(source, index, [word.hook])
        self.sentence: Final = sentence
        self.kinds = kinds_of(sentence.figures)
        self.kind = self.kinds[0]
        self.looks_afar = looks_afar(sentence)
        self.upgrade(self.kinds if word.hook in ("stat", "discounts") else ())
        own, everyone = 1 << self.god, (1 << NOBODY + 1) - 1
        # Without a `who`, it is about the region, or about the owner's figures or card spaces.
        who = sentence.who or ("you" if "figures" in word.keys or self.is_upgrade else "each-god")
        gods = own if who == "you" else everyone & ~own if who == "each-opponent" else everyone
        self._gods: Final = gods & ~(1 << GODS.index(sentence.but)) if sentence.but else gods
        self._by_owner: Final = self.is_upgrade and who == "you"
        self._marked: Final = bool(sentence.marked)
        self._magic: Final = bool(sentence.magic)
        self._conditions: Final = facts_of(sentence.if_, source)
        self._having: Final = facts_of(sentence.having, source)

    def applies(self, state: State, god: God, region: Region) -> bool:
        return (
            (god == NOBODY or self._gods >> god & 1 == 1)
            and all_hold(self._conditions, state, self.god, region)
            and all_hold(self._having, state, god, region)
        )

    def side(self, figure: Figure) -> God:
        return figure.owner if self._by_owner else figure.god

    def applies_to_figure(self, state: State, figure: Figure, region: Region) -> bool:
        return (
            figure.kind in self.kinds
            and (not self._marked or figure.bond == self.space)
            and self.applies(state, self.side(figure), region)
        )

    def applies_to_card(self, state: State, god: God, card: str, region: Region) -> bool:
        suits = not self._magic or state.rules.card_data[card].magic
        return suits and self.applies(state, god, region)

    def cancels(self, god: God) -> bool:
        return self._gods >> god & 1 == 1


class Change(Lasting):
    """`raise` and `lower`."""

    def __init__(self, sentence: Sentence, source: Source, index: int) -> None:
        super().__init__(sentence, source, index)
        self._amount: Final = Amount(sentence, source)
        self._sign: Final = 1 if sentence.do == "raise" else -1
        self._against: Final = facts_of(sentence.against, source)
        self._if_any: Final = bool(sentence.if_any)
        self._is_by_figure: Final = sentence.number == "magic-symbols" and bool(sentence.figures)
        if sentence.number == "card-spaces" and sentence.do == "raise":
            self.trait = "adds-space"

    def _by(self, state: State, god: God, region: Region) -> int:
        return self._sign * self._amount.of(state, self.god if god == NOBODY else god, region)

    def extra(self, state: State, god: God, region: Region) -> int:
        if self._is_by_figure:
            own = [
                one for one in state.figures[region] if self.applies_to_figure(state, one, region)
            ]
            return len(own) * self._by(state, god, region)
        return self._by(state, god, region) if self.applies(state, god, region) else 0

    def extra_for_figure(self, state: State, god: God, figure: Figure, region: Region) -> int:
        if self._against and (god == NOBODY or not all_hold(self._against, state, god, region)):
            return 0
        applies = self.applies_to_figure(state, figure, region)
        return self._by(state, self.side(figure), region) if applies else 0

    def extra_for_card(self, state: State, god: God, card: str, region: Region) -> int:
        return self._by(state, god, region) if self.applies_to_card(state, god, card, region) else 0

    def changed(self, state: State, god: God, region: Region, value: int) -> int:
        return value + self.extra(state, god, region) if value or not self._if_any else value


class Fixed(Lasting):
    """`set` and `cap`."""

    def __init__(self, sentence: Sentence, source: Source, index: int) -> None:
        super().__init__(sentence, source, index)
        self.amount = Amount(sentence, source).each
        self._number: Final = sentence.number or ""
        self._once: Final = bool(sentence.once)
        self._moving: Final = bool(sentence.moving)

    def changed(self, state: State, god: God, region: Region, value: int) -> int:
        return min(value, self.amount) if self.applies(state, god, region) else value

    def stat(self, figure: Figure, stat: str, value: int) -> int:
        return self.amount if stat == self._number and self.upgrades(figure) else value

    def discounts(self, state: State, figure: Figure, origin: Region, region: Region) -> bool:
        if self._once and (self.card, self.god, NOWHERE) in state.this_round:
            return False
        return (origin != NOWHERE or not self._moving) and self.applies(state, self.god, region)

    def on_discount(self, state: State, figure: Figure, region: Region) -> None:
        if self._once:
            count_up(state.this_round, self.card, self.god, NOWHERE)


def lasting(sentence: Sentence, source: Source, index: int) -> Lasting:
    if sentence.do in ("raise", "lower"):
        return Change(sentence, source, index)
    return (Fixed if sentence.do in ("set", "cap") else Lasting)(sentence, source, index)
