"""A draft laid out as the choices that it offers.

A draft is whatever the browser sends. It is never rewritten: a part that has stopped fitting is
only left out, so it comes back when the choice that displaced it is taken back.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import Any, Final

from citow.content import builtin
from citow.content.grammar import Context, Draft, Holder, Slot, fact_slots, slots
from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.content.sentences import MOST_FACTS, Sentence
from citow.engine.effects import UNIQUE
from citow.formats.content.effects import parameters_of
from citow.formats.mistakes import Place
from citow.text import Speaker

Slots = Callable[[Draft], Iterable[Slot]]

# Optional parts that wait behind an "add" button, with what they start as, if not empty.
ADDED: Final[dict[str, object]] = {
    "costing": 2,
    "choose": 2,
    "limit": 3,
    "at_least": 2,
    "once": "round",
    "but": GODS[0],
    "god": GODS[0],
    "starting_vp": 5,
}
NOUNS: Final = (*GODS, *REGIONS, *KINDS, *TOKENS)
_PARAMETERS: Final = {
    "bonus": Slot("bonus", "number", least=0),
    "god": Slot("god", "word", ("", *GODS)),
    "figure": Slot("figure", "word", KINDS),
    "figures": Slot("figures", "words", KINDS),
    "token": Slot("token", "word", TOKENS),
    "tokens": Slot("tokens", "words", TOKENS),
    "near": Slot("near", "word", TOKENS),
}


def table_in(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}


def list_in(value: object, most: int) -> list[Any]:
    return value[:most] if isinstance(value, list) else []


def control_id(path: Place) -> str:
    return "-".join(map(str, ("part", *path)))


class Part:
    """One slot, and what the draft has in it."""

    def __init__(self, slot: Slot, given: object, group: "Group") -> None:
        self.slot, self.key, self.group = slot, slot.key, group
        self.path = (*group.path, slot.key)
        self.is_opened = given is not None
        self.groups = list(self._groups(given))
        self.value = self._fitting(given)
        self.is_unfit = slot.shape in ("word", "number") and given not in (None, "", self.value)

    def _groups(self, given: object) -> Iterator["Group"]:
        slot = self.slot
        if slot.within is None:
            return
        made = fact if slot.shape.startswith("fact") else sentence
        if slot.shape in ("fact", "sentence"):
            if given is not None or slot.required:
                yield made(given, self.path, slot.within, self)
        else:
            listed = list_in(given, self.most)
            for at, one in enumerate(listed + [{}] * (slot.required * slot.least - len(listed))):
                yield made(one, (*self.path, at), slot.within, self)

    def _fitting(self, given: Any) -> Any:
        """None where the draft has nothing that can be used."""
        slot = self.slot
        finished = [group.kept for group in self.groups if group.is_finished]
        match slot.shape:
            case "word":
                return given if given and given in slot.words else None
            case "words":
                words = [one for one in list_in(given, len(slot.words)) if one in slot.words]
                return list(dict.fromkeys(words)) or None
            case "number":
                return given if type(given) is int and slot.least <= given <= slot.most else None
            case "flag":
                return given is True or None
            case "fact" | "sentence":
                return finished[0] if finished else None
        return finished if len(finished) >= slot.least else None

    @property
    def most(self) -> int:
        """Of the facts or sentences in it."""
        return {"facts": MOST_FACTS, "sentences": self.slot.most}.get(self.slot.shape, 1)

    @property
    def is_optional(self) -> bool:
        """Whether it is added and removed, rather than always there."""
        if self.slot.required or self.slot.shape == "flag":
            return False
        return self.key in ADDED or self.slot.shape not in ("word", "number")

    @property
    def is_shown(self) -> bool:
        if self.slot.within is not None:
            return bool(self.groups)
        if self.slot.shape == "flag":
            return False
        if self.is_optional:
            return self.value is not None or (self.is_opened and self.slot.shape == "words")
        return self.slot.required or len(self.slot.words) != 1

    @property
    def addition(self) -> tuple[Place, object] | None:
        """The edit that adds it, or one more of it."""
        if self.slot.shape in ("facts", "sentences"):
            return ((*self.path, len(self.groups)), {}) if len(self.groups) < self.most else None
        if self.is_shown or not self.is_optional:
            return None
        return self.path, ADDED.get(self.key, [] if self.slot.shape == "words" else {})

    @property
    def shown(self) -> object:
        """The word or number that is meant."""
        if self.value is not None or self.slot.required:
            return self.value
        return self.slot.words[0] if self.slot.words else self.slot.least

    def label(self, speaker: Speaker, table: str = "part") -> str:
        return self.group.say(speaker, f"workshop.{table}.{self.key}")

    def choices(self, speaker: Speaker) -> list[tuple[object, str]]:
        if self.slot.shape == "number":
            return [(one, str(one)) for one in range(self.slot.least, self.slot.most + 1)]
        words = filter(None, self.slot.words) if self.is_optional else self.slot.words
        return [(word, self._word(speaker, word)) for word in words]

    def _word(self, speaker: Speaker, word: str) -> str:
        if word in self.group.names:
            return self.group.names[word]
        key = f"workshop.word.{self.key}.{word or 'none'}"
        return speaker.name(word) if word in NOUNS else self.group.say(speaker, key)


class Group:
    """A sentence, a fact, or any other table of parts. `kept` is all in it that fits."""

    def __init__(
        self,
        given: object,
        path: Place,
        slots_of: Slots,
        traits: Iterable[str] = (),
        within: Part | None = None,
        names: Mapping[str, str] | None = None,
    ) -> None:
        draft = table_in(given)
        self.path, self.within = path, within
        self.names = names or {}  # of words that are in no catalogue
        self.kept: dict[str, Any] = {}
        self.parts: list[Part] = []
        # Each slot depends on what has been kept before it.
        for slot in slots_of(self.kept):
            if slot.key == "asks":
                if (self.kept.get("do"), draft.get("asks")) in _known_prompts():
                    self.kept["asks"] = draft["asks"]
                continue
            self.parts.append(part := Part(slot, draft.get(slot.key), self))
            if part.value is not None:
                self.kept[slot.key] = part.value
        self.traits = {*traits, *(str(self.kept.get(key)) for key in ("when", "do", "of"))}
        self.is_finished = all(one.value is not None for one in self.parts if one.slot.required)
        offered = {"asks", *(one.key for one in self.parts if not one.is_unfit)}
        self._unfit = [key for key, value in draft.items() if value and key not in offered]

    def say(self, speaker: Speaker, key: str) -> str:
        return speaker.say_fitting(key, dict.fromkeys(self.traits, True))

    def left_out(self, speaker: Speaker) -> list[str]:
        """The labels of the parts that no longer fit, once the rest is settled."""
        keys = [f"workshop.part.{key}" for key in self._unfit if self.is_finished]
        return [self.say(speaker, key) for key in keys if speaker.has(key)]

    def missing(self) -> Iterator[Part]:
        for part in self.parts:
            for group in part.groups:
                yield from group.missing()
            if part.slot.required and part.value is None and not part.groups:
                yield part


@cache
def _known_prompts() -> list[tuple[str, str]]:
    """Programs know some prompts by name, which a sentence keeps for as long as its verb."""
    effects = [one for card in builtin().every_card.values() for one in card.effect]
    clauses = [one for effect in effects if isinstance(effect, Sentence) for one in effect.walk()]
    return [(one.do, one.asks) for one in clauses if one.asks]


def _traits(context: Context) -> list[str]:
    return [
        *(["unplaced"] if context.holder != "card" else []),
        *(["personal"] if context.personal else []),
        *(["counting"] if context.counting else []),
    ]


def sentence(given: object, path: Place, context: Context, within: Part | None = None) -> Group:
    is_lasting = context.depth == 1 and not table_in(given).get("when")
    traits = [*_traits(context), *(["lasting"] if is_lasting else [])]
    return Group(given, path, partial(slots, context=context), traits, within)


def fact(given: object, path: Place, context: Context, within: Part) -> Group:
    traits = ["fact", *_traits(context)]
    return Group(given, path, partial(fact_slots, context=context), traits, within)


def one_of_a_kind(given: object, path: Place, holder: Holder, is_required: bool = True) -> Group:
    def slots_of(draft: Draft) -> Iterator[Slot]:
        names = tuple(name for name, kind in UNIQUE.items() if kind.fits == holder)
        yield Slot("name", "word", names if is_required else ("", *names), is_required)
        if "name" in draft:
            takes, may_take = parameters_of(draft["name"], holder)
            for key in (*takes, *may_take):
                yield _PARAMETERS.get(key, Slot(key, "number"))._replace(required=key in takes)

    traits = ["named", holder, *([] if is_required else ["second"])]
    return Group(given, path, slots_of, traits)
