"""Events, prompts, refusals and results as sentences, and moves as the labels of buttons."""

from collections import Counter
from typing import Final

from citow.content.grammar import IN_EACH
from citow.content.ids import GODS, KINDS
from citow.content.model import DialStep, EffectSpec, God
from citow.content.sentences import Sentence
from citow.engine import events
from citow.engine.constants import CARD_SPACES, GOD_IDS, REGION_IDS, TOKEN_IDS
from citow.engine.events import Event
from citow.engine.moves import Move
from citow.engine.save.events import flattened
from citow.engine.standings import dial_won, leaders
from citow.engine.state import Result, State
from citow.engine.statements import Prompt, Refusal, Statement
from citow.text.cards import CardPhrasebook
from citow.text.phrasebook import capitalised
from citow.text.sentences import figure_nouns

# Events whose `detail` chooses the sentence.
DETAILED: Final = ("ban", "game-over", "modifier", "no-domination", "roll", "score")
# Prompts whose `amount` is not a number of picks, or is better left to their own sentence.
UNCOUNTED: Final = (
    "turn",
    "assign-hits",
    "assign-parting-hits",
    "drag-enemies",
    "tell-tokens",
    "tell-dice",
)

# The keys of a position that are not themselves the noun for what they count.
COUNTED_NOUNS: Final = {
    "corruption": "corruption-token",
    "counters": "dial-counter",
    "peasants": "peasant",
}

# Questions whose `done` turns down an offer, where others end a series of picks.
OFFERS: Final = ("block-space", "flee-ruin")


class Speaker(CardPhrasebook):
    """Words a game in one language. Card titles and texts follow the content of `rules`."""

    def name(self, noun: str) -> str:
        """The label of a god, region, token, figure class or phase."""
        return capitalised(self.noun(noun))

    def event(self, event: Event) -> str:
        key, flat = f"event.{event.kind}", flattened(event)
        if event.kind in DETAILED:
            key += f".{flat.detail}"
        return _sentence(self, key, flat, **_numbers(self, event))

    def prompt(self, prompt: Prompt) -> str:
        """In the third person, so that it suits whoever is watching too."""
        if composed := self._asking_sentence(prompt):
            sentence = self._composed_prompt(prompt, composed)
        else:
            sentence = _sentence(
                self,
                f"prompt.{prompt.kind}",
                prompt,
                early=prompt.detail == "early",
                **_asking_effect(self, prompt),
            )
        if prompt.amount > 1 and prompt.kind not in UNCOUNTED:
            return self.say("prompt.picks-left", sentence=sentence, amount=prompt.amount)
        return sentence

    def _asking_sentence(self, prompt: Prompt) -> Sentence | None:
        if not prompt.source or not prompt.values or self.rules is None:
            return None
        if prompt.kind == "tell-dice":  # its values are faces
            return None
        return self.rules.every_effect(prompt.source)[prompt.values[0]].asking()

    def _composed_prompt(self, prompt: Prompt, sentence: Sentence) -> str:
        own = sentence.whose == "own" or sentence.do == "shield"
        values = {
            "may": sentence.may,
            "own": own,
            "enemy": sentence.whose == "enemy" or sentence.do in ("kill", "control"),
            "figures": figure_nouns(sentence.figures),
            "tokens": sentence.tokens,
            "follower": sentence.figure,
            "into": sentence.into,
            "each": sentence.amount or 1,
            "counted": bool(sentence.per),
            "regions": sentence.regions,
            "or_regions": sentence.or_regions,
            "here": sentence.where in ("here", *IN_EACH),
            "hither": sentence.to == "here",
            "clause": self.wording(self.card(str(prompt.source))).clause(sentence),
        }
        values["piece"] = self.say_fitting("phrase.piece", values)
        key = f"ask.{prompt.detail}.{sentence.do}"
        return _sentence(
            self, key if self.has(key) else f"ask.{prompt.detail}.any", prompt, **values
        )

    def refusal(self, refusal: Refusal) -> str:
        numbers = {"at_hand": sum(refusal.values), "third": refusal.amount > CARD_SPACES}
        return _sentence(self, f"refusal.{refusal.kind}", refusal, **numbers)

    def move(self, move: Move, prompt: Prompt | None = None) -> str:
        """A button's label, which is more telling given the `prompt` that it answers."""
        figure = move.figure
        values = {
            "god": GOD_IDS[move.god],
            "region": REGION_IDS[move.region],
            "origin": REGION_IDS[move.origin],
            "token": TOKEN_IDS[move.token],
            "card": move.card and self.title(move.card),
            "space": move.space + 1,
            "option": move.option + 1,
            "number": move.number,
            "fours": move.fours,
            "by_hand": move.is_shortcut,
            "figure": figure and KINDS[figure.kind],
            "owner": figure and GODS[figure.owner],
            "borrowed": figure and figure.god != figure.owner,
        }
        if prompt is not None:
            sentence = self._asking_sentence(prompt)
            if sentence is not None and sentence.options and move.option >= 0:
                card = self.card(str(prompt.source))
                return self.wording(card).clause(sentence.options[move.option])
            if sentence is not None and prompt.detail == "offer" and move.verb == "choose":
                return self.wording(self.card(str(prompt.source))).clause(sentence)
            is_offer = prompt.kind in OFFERS or (
                sentence is not None and (sentence.amount or 1) == 1 == (sentence.choose or 1)
            )
            values |= {prompt.kind: True, "offer": is_offer}
        label = self.say_fitting(f"move.{move.verb}", values)
        adjectives = figure.noun.split()[:-1] if figure else []
        marks = ", ".join(self.say(f"phrase.mark.{adjective}") for adjective in adjectives)
        return self.say("move.with-marks", label=label, marks=marks) if marks else label

    def reward(self, step: DialStep) -> str:
        token = step.token or "old-world-token"
        key = f"reward.{step.reward or 'none'}"
        return self.say(key, amount=step.amount, count=step.amount, token=token)

    def counter_condition(self, god: str) -> str:
        sheet = self._sheet(god)
        return " ".join(
            self.named_effect(one) for one in (sheet.counter, sheet.second_counter) if one
        )

    def draw_rule(self, god: str) -> str:
        return self.say_fitting("god.draw", self._sheet(god).draw.model_dump())

    def result(self, result: Result, state: State | None = None) -> str:
        """Who won and why. Given the last `state`, it also says how a tie was broken."""
        contested = state is not None and len(result.winners) == 1 and _contested(result, state)
        values = {
            "winning_vp": self.winning_vp,
            "winners": result.winners,
            "count": len(result.winners),
            "contested": contested,
        }
        return self.say_fitting(f"result.{result.reason}", values)

    def _sheet(self, god: str) -> God:
        return self.content.gods[GODS[GODS.index(god)]]


def _contested(result: Result, state: State) -> bool:
    gods = state.rules.gods
    if result.reason == "dial":
        return sum(dial_won(state, god) for god in gods) > 1
    return len(leaders(gods, state.vp)) > 1


def _sentence(phrases: CardPhrasebook, key: str, statement: Statement, **more: object) -> str:
    """A sentence that does not name the card behind it is headed by that card's title."""
    values = _values(phrases, statement) | more
    key = phrases.variant(key, values)
    sentence = phrases.say(key, **values)
    if statement.source and not phrases.mentions(key, "source", values["count"]):
        title = phrases.title(statement.source)
        heading = {"source": title, "exclaimed": title.endswith(("!", "?")), "sentence": sentence}
        return phrases.say_fitting("event.caused", heading)
    return sentence


def _values(phrases: CardPhrasebook, statement: Statement) -> dict[str, object]:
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
            phrases.say("phrase.copies", title=phrases.title(card), count=count)
            if count > 1
            else phrases.title(card)
            for card, count in Counter(statement.cards).items()
        ],
        "source": statement.source and phrases.title(statement.source),
        "amount": abs(statement.amount),
        "count": abs(statement.amount) or len(statement.cards),
        "less": statement.amount < 0,
    }


def _numbers(phrases: CardPhrasebook, event: Event) -> dict[str, object]:
    """What an event's sentence needs beside its flat record."""
    match event:
        case events.Rolled(faces=faces):
            return {"dice": len(faces), "faces": ", ".join(map(str, faces))}
        case events.Dominated(total=total, from_figures=figures, from_cards=cards):
            parts = {"figures": figures, "cards": cards, "effects": total - figures - cards}
            terms = [
                phrases.say(f"phrase.sum.{part}", amount=str(amount).replace("-", "−"))
                for part, amount in parts.items()
                if amount
            ]
            return {"total": total, "resistance": event.resistance, "sum": ", ".join(terms)}
        case events.NobodyDominated(total=total, resistance=resistance):
            return {"total": total, "resistance": resistance}
        case events.RuinScored(shares=shares):
            ranked = sorted(zip(GODS, shares, strict=False), key=lambda pair: -pair[1])
            terms = [phrases.say("phrase.share", god=god, amount=n) for god, n in ranked if n]
            return {"shares": ", ".join(terms)}
        case events.GameEnded():
            return {"winning_vp": phrases.winning_vp}
        case events.DialTurned(threat=threat):
            return {"threat": threat, "victory": event.reward == "victory"}
        case events.Skipped(what=what):
            return {what: True}
        case events.Corrected(what=what, before=before):
            label = what and _corrected(phrases, what)
            return {"what": label, "number": bool(before), "before": sum(before)}
    return {}


def _corrected(phrases: CardPhrasebook, key: str) -> str:
    """What a key of a position counts or lists."""
    if phrases.has(f"phrase.corrected.{key}"):
        return phrases.say(f"phrase.corrected.{key}")
    noun = COUNTED_NOUNS.get(key, key)
    return phrases.noun(noun, "plural" if phrases.language == "en" else "name")


def _asking_effect(phrases: CardPhrasebook, prompt: Statement) -> dict[str, object]:
    """The parameters of the effect that asks, where the prompt itself does not carry them."""
    for spec in phrases.card(prompt.source).effect if prompt.source else ():
        if isinstance(spec, EffectSpec) and prompt.kind.startswith(spec.name):
            return {"follower": spec.figure}
    return {}
