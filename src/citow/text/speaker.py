"""One voice for everything that the game says."""

from citow.content.ids import GODS
from citow.content.model import DialStep, God
from citow.engine.events import Event
from citow.engine.moves import Move
from citow.engine.standings import dial_won, leaders
from citow.engine.state import Result, State
from citow.engine.statements import Prompt, Refusal
from citow.text import cards, statements
from citow.text.cards import Cardbook, effect_sentences
from citow.text.phrasebook import capitalised
from citow.text.statements import move_label


class Speaker(Cardbook):
    """Words a game in one language. Card titles and texts follow the content of `rules`."""

    def name(self, noun: str) -> str:
        """The label of a god, region, token, figure class or phase."""
        return capitalised(self.noun(noun))

    def event(self, event: Event) -> str:
        return statements.event_text(self, event)

    def prompt(self, prompt: Prompt) -> str:
        """In the third person, so that it suits whoever is watching too."""
        return statements.prompt_text(self, prompt)

    def refusal(self, refusal: Refusal) -> str:
        return statements.refusal_text(self, refusal)

    def move(self, move: Move, prompt: Prompt | None = None) -> str:
        """A button's label, which is more telling given the `prompt` that it answers."""
        return move_label(self, move, prompt)

    def card_text(self, card: str) -> str:
        return cards.card_text(self, self.card(card))

    def rulings(self, card: str) -> list[str]:
        """The details of a card that we had to decide ourselves."""
        return cards.rulings(self, card)

    def reward(self, step: DialStep) -> str:
        token = step.token or "old-world-token"
        key = f"reward.{step.reward or 'none'}"
        return self.say(key, amount=step.amount, count=step.amount, token=token)

    def counter_condition(self, god: str) -> str:
        return " ".join(effect_sentences(self, self._sheet(god).counter))

    def draw_rule(self, god: str) -> str:
        return self.say_fitting("god.draw", self._sheet(god).draw.model_dump())

    def result(self, result: Result, state: State | None = None) -> str:
        """Who won and why. Given the last `state`, it also says how a tie was broken."""
        contested = state is not None and len(result.winners) == 1 and _contested(result, state)
        values = {"winners": result.winners, "count": len(result.winners), "contested": contested}
        return self.say_fitting(f"result.{result.reason}", values)

    def _sheet(self, god: str) -> God:
        return self.content.gods[GODS[GODS.index(god)]]


def _contested(result: Result, state: State) -> bool:
    gods = state.rules.gods
    if result.reason == "dial":
        return sum(dial_won(state, god) for god in gods) > 1
    return len(leaders(gods, state.vp)) > 1
