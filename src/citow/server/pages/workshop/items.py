"""The things in a box that an owner checks and changes, each with its form.

An item's id is a card's, or one such as `khorne/dial`, `kislev/region`, `house/rules` and, for a
card that is not yet saved, `new/upgrade/7f3a`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any, Final, get_args

from citow.content import Content, builtin
from citow.content.grammar import TRIGGERS, Draft, Holder, Slot, on
from citow.content.ids import (
    GODS,
    KINDS,
    LANGUAGES,
    REGIONS,
    THE_RAT,
    TOKENS,
    GodId,
    KindId,
    RegionId,
    spelling,
    upgrade_id,
)
from citow.content.model import Grade, Reward, is_reconstructed
from citow.content.named import composed, holder_of
from citow.engine.constants import WINNING_VP
from citow.formats.content.checks import RESERVED_ID
from citow.formats.content.overlay import card_id
from citow.formats.mistakes import Place
from citow.server.pages.workshop.parts import (
    Group,
    Part,
    list_in,
    one_of_a_kind,
    sentence,
    table_in,
)
from citow.text import Speaker

Data = dict[str, Any]  # whole content, as plain data

CARD_KINDS: Final[tuple[Holder, ...]] = ("card", "upgrade", "old-world")
LONGEST_TITLE: Final = 60
LONGEST_TEXT: Final = 600
MOST_EFFECTS: Final = 4
MOST_STEPS: Final = 15  # before the victory


def _number(key: str, least: int = 0, most: int = 20) -> Slot:
    return Slot(key, "number", required=True, least=least, most=most)


def _fixed(given: object, path: Place, *slots: Slot, trait: str = "") -> Group:
    return Group(given, path, lambda _: slots, [trait])


def _flags(group: Group) -> dict[str, Any]:
    """With the flags that are off, which a sentence would leave out."""
    return {part.key: False for part in group.parts if part.slot.shape == "flag"} | group.kept


def _line(given: object, longest: int) -> str:
    text = given.encode(errors="replace").decode() if isinstance(given, str) else ""
    return " ".join(text.split())[:longest].rstrip()


def _translations(given: object, longest: int) -> dict[str, str]:
    lines = {language: _line(table_in(given).get(language), longest) for language in LANGUAGES}
    return {language: line for language, line in lines.items() if line}


def _at(data: Data, place: Place) -> Any:
    return _at(data[str(place[0])], place[1:]) if place else data


@dataclass
class Form:
    groups: dict[str, Group] = field(default_factory=dict)
    rows: list[Group] = field(default_factory=list)  # effects, a dial's steps or prizes
    title: dict[str, str] | None = None  # None if it has none to give
    text: dict[str, str] = field(default_factory=dict)

    @property
    def missing(self) -> list[Part]:
        return [part for one in (*self.groups.values(), *self.rows) for part in one.missing()]

    @property
    def is_finished(self) -> bool:
        return self.title != {} and not self.missing


class Item(ABC):
    kind: str  # names its macros
    god: GodId | None = None
    grade_key: str | None = None
    is_new = False

    def __init__(self, id_: str, place: Place) -> None:
        self.id, self.place = id_, place

    @abstractmethod
    def title(self, speaker: Speaker) -> str: ...

    @abstractmethod
    def form(self, draft: Draft, speaker: Speaker) -> Form: ...

    @abstractmethod
    def put(self, form: Form, data: Data) -> str:
        """Writes as much of the form as is finished, and gives the item's id there."""

    def draft(self, data: Data) -> Data:
        """What its form starts from. Two contents agree on the item if they agree on this."""
        return dict(_at(data, self.place))

    def grade(self, data: Data) -> Grade:
        grade: Grade = _at(data, self.place).get(self.grade_key, "A")
        return grade

    def confirm(self, data: Data) -> None:
        if self.grade(data) != "A":
            _at(data, self.place)[self.grade_key] = "A"

    def save(self, form: Form, data: Data) -> str:
        """What an owner has gone over is no guess of ours."""
        self.confirm(data)
        return self.put(form, data)

    def restore(self, data: Data, speaker: Speaker) -> None:
        original = plain(builtin())
        self.put(self.form(self.draft(original), speaker), data)
        if self.grade(original) != self.grade(data):
            _at(data, self.place)[self.grade_key] = self.grade(original)


class CardItem(Item):
    kind = "card"
    grade_key = "grade"

    def __init__(self, id_: str, holder: Holder, content: Content) -> None:
        super().__init__(id_, self._place(id_, holder))
        self.holder, self.content = holder, content
        self.card = content.every_card.get(id_)
        self.god = getattr(self.card, "god", None)
        self.is_new = id_ not in builtin().every_card

    @staticmethod
    def _place(id_: str, holder: Holder) -> Place:
        if holder == "upgrade":
            return ("upgrades", *id_.split("/"))
        return ("cards" if holder == "card" else "old_world", id_)

    @property
    def set(self) -> str:
        return str(getattr(self.card, "set", self.place[1]))

    def title(self, speaker: Speaker) -> str:
        return speaker.title(self.id) if self.card else speaker.say(f"workshop.new.{self.holder}")

    def draft(self, data: Data) -> Data:
        if self.card is None:
            return {"copies": 1, "set": "base", "effect": []}
        table = super().draft(data)
        return table | {"set": self.set, "effect": self.effects, "sure": True}

    @property
    def effects(self) -> list[dict[str, Any]]:
        given = self.card.effect if self.card else ()
        return [one.parts for effect in given for one in composed(effect, self.holder)]

    @property
    def first_trigger(self) -> str:
        return next(name for name, one in TRIGGERS.items() if self.holder in one.holders)

    def _slots(self, draft: Draft) -> Iterator[Slot]:
        if self.is_new and self.holder == "old-world":
            yield Slot("set", "word", ("base", "expert"), required=True)
        elif self.is_new:
            yield Slot("god", "word", GODS, required=True)
            if draft.get("god") != THE_RAT:
                yield Slot("set", "word", ("base", "morrslieb"), required=True)
        if self.holder == "card":
            yield from (_number("cost", most=12), _number("copies"), Slot("magic", "flag"))
        elif self.holder == "old-world":
            yield from (_number("copies"), Slot("comet", "flag"), Slot("discard", "flag"))
        if self.card and is_reconstructed(self.card.grade):
            yield Slot("sure", "flag")

    def form(self, draft: Draft, speaker: Speaker) -> Form:
        effects = [
            one_of_a_kind(one, ("effect", at), self.holder)
            if "name" in table_in(one)
            else sentence(one, ("effect", at), on(self.holder))
            for at, one in enumerate(list_in(draft.get("effect"), 2 * MOST_EFFECTS))
        ]
        return Form(
            {"basics": Group(draft, (), self._slots, ["basics"])},
            effects,
            _translations(draft.get("title"), LONGEST_TITLE),
            _translations(draft.get("text"), LONGEST_TEXT),
        )

    def put(self, form: Form, data: Data) -> str:
        table: Data = {"set": self.set} | _at(data, self.place) if self.card else self._blank
        table |= _flags(form.groups["basics"])
        table |= {"grade": "A"} if table.pop("sure", False) else {}
        table["set"] = THE_RAT if self.is_new and table.get("god") == THE_RAT else table["set"]
        table["title"] = ({} if self.is_new and form.title else table["title"]) | (form.title or {})
        table["text"] = form.text
        table["effect"] = [one.kept for one in form.rows if one.is_finished]
        name = spelling(self.id) if self.card else self._unused_id(form.title or {})
        id_ = upgrade_id(table.pop("set"), name) if self.holder == "upgrade" else name
        *deck, key = self._place(id_, self.holder)
        if self.card and id_ != self.id:
            self._remove(data)
        _at(data, tuple(deck))[key] = table
        return id_

    def save(self, form: Form, data: Data) -> str:
        """A card's form asks whether it is still a guess."""
        return self.put(form, data)

    @property
    def _blank(self) -> Data:
        """Stands in for what is not yet chosen, so that the card can be drawn."""
        blank: Data = {"new": True, "grade": "A", "title": {"en": "…"}, "set": "base"}
        blank |= {} if self.holder == "old-world" else {"god": GODS[0]}
        return blank | ({"cost": 0, "copies": 1} if self.holder == "card" else {})

    def _unused_id(self, title: Mapping[str, str]) -> str:
        stem = card_id(next(iter(title.values()), ""))[:50].strip("-") or "card"
        taken = {spelling(one) for one in self.content.every_card}
        names = chain([stem], (f"{stem}-{number}" for number in count(2)))
        return next(one for one in names if one not in taken and not RESERVED_ID.fullmatch(one))

    def _remove(self, data: Data) -> None:
        del _at(data, self.place[:-1])[self.place[-1]]

    def take_out(self, data: Data) -> None:
        _at(data, self.place)["copies"] = 0

    def restore(self, data: Data, speaker: Speaker) -> None:
        if self.is_new:
            self._remove(data)
        else:
            _at(data, self.place[:-1])[self.place[-1]] = _at(plain(builtin()), self.place)


class GodsItem(Item):
    god: GodId

    def __init__(self, god: GodId) -> None:
        super().__init__(f"{god}/{self.kind}", ("gods", god))
        self.god = god

    def title(self, speaker: Speaker) -> str:
        return speaker.say(f"workshop.title.{self.kind}", god=self.god)


class Sheet(GodsItem):
    kind = "sheet"

    def draft(self, data: Data) -> Data:
        return {key: _at(data, self.place)[key] for key in ("power", "draw", "counter")}

    def form(self, draft: Draft, speaker: Speaker) -> Form:
        drawing = (_number("cards"), _number("discard"), Slot("refill", "flag"))
        return Form(
            {
                "basics": _fixed(draft, (), _number("power", 1, 12)),
                "draw": _fixed(draft.get("draw"), ("draw",), *drawing, trait="drawing"),
                "counter": one_of_a_kind(draft.get("counter"), ("counter",), "god"),
            }
        )

    def put(self, form: Form, data: Data) -> str:
        sheet = _at(data, self.place)
        sheet |= form.groups["basics"].kept
        sheet["draw"] |= _flags(form.groups["draw"])
        if form.groups["counter"].is_finished:
            sheet["counter"] = form.groups["counter"].kept
        return self.id


class Dial(GodsItem):
    kind = "dial"
    grade_key = "dial_grade"

    def draft(self, data: Data) -> Data:
        *steps, _ = _at(data, self.place)["dial"]
        return {
            "steps": [step if "reward" in step else {"threat": step["threat"]} for step in steps]
        }

    @staticmethod
    def _slots(step: Draft) -> Iterator[Slot]:
        yield _number("threat", most=99)
        yield Slot("reward", "word", ("", *(one for one in get_args(Reward) if one != "victory")))
        if reward := step.get("reward"):
            yield Slot("amount", "number")
            if reward == "place-tokens":
                yield Slot("token", "word", TOKENS, required=True)
            elif reward == "remove-tokens":
                yield Slot("token", "word", ("", *TOKENS))

    def form(self, draft: Draft, speaker: Speaker) -> Form:
        first, *steps = list_in(draft.get("steps"), MOST_STEPS) or [{}]
        rows = [Group(one, ("steps", at), self._slots) for at, one in enumerate(steps, 1)]
        return Form(rows=[_fixed(first, ("steps", 0), _number("threat", most=99)), *rows])

    def put(self, form: Form, data: Data) -> str:
        if form.rows[0].is_finished:
            steps = [row.kept for row in form.rows if row.is_finished]
            _at(data, self.place)["dial"] = [*steps, {"reward": "victory"}]
        return self.id


class Follower(Item):
    kind = "follower"
    grade_key = "grade"
    god: GodId

    def __init__(self, god: GodId, figure: KindId) -> None:
        super().__init__(f"{god}/{figure}", ("gods", god, figure))
        self.god, self.figure = god, figure

    def title(self, speaker: Speaker) -> str:
        return speaker.translated(speaker.content.gods[self.god].follower(self.figure).title)

    def form(self, draft: Draft, speaker: Speaker) -> Form:
        slots = (_number("cost", 1), _number("attack"), _number("defence", 1), _number("count", 1))
        title = _translations(draft.get("title"), LONGEST_TITLE)
        return Form({"basics": _fixed(draft, (), *slots)}, title=title)

    def put(self, form: Form, data: Data) -> str:
        follower = _at(data, self.place)
        follower |= form.groups["basics"].kept
        follower["title"] |= form.title or {}
        return self.id


class Region(Item):
    kind = "region"

    def __init__(self, region: RegionId) -> None:
        super().__init__(f"{region}/region", ("regions", region))
        self.region = region

    def title(self, speaker: Speaker) -> str:
        return speaker.name(self.region)

    def draft(self, data: Data) -> Data:
        region = super().draft(data)
        return region | {"ruin": [{"first": one, "second": two} for one, two in region["ruin"]]}

    def form(self, draft: Draft, speaker: Speaker) -> Form:
        others = tuple(one for one in REGIONS if one != self.region)
        slots = (
            _number("value"),
            Slot("adjacent", "words", others, True),
            Slot("populous", "flag"),
        )
        prizes = (_number("first", most=99), _number("second", most=99))
        given: list[object] = [*list_in(draft.get("ruin"), 5), *[{}] * 5][:5]
        rows = [_fixed(one, ("ruin", at), *prizes) for at, one in enumerate(given)]
        return Form({"basics": _fixed(draft, (), *slots)}, rows)

    def put(self, form: Form, data: Data) -> str:
        region = _at(data, self.place)
        borders = region["adjacent"]
        region |= _flags(form.groups["basics"])
        for at, row in enumerate(form.rows):
            if row.is_finished:
                region["ruin"][at] = [row.kept["first"], row.kept["second"]]
        # A border has two sides.
        for other in {*borders} ^ {*region["adjacent"]}:
            theirs = {*data["regions"][other]["adjacent"]} ^ {self.region}
            data["regions"][other]["adjacent"] = [one for one in REGIONS if one in theirs]
        return self.id


class HouseRules(Item):
    kind = "house"
    KEYS: Final = ("starting_vp", "starting_upgrades", "second_counter")

    def __init__(self) -> None:
        super().__init__("house/rules", ())

    def title(self, speaker: Speaker) -> str:
        return speaker.say("workshop.title.house")

    def draft(self, data: Data) -> Data:
        gods = {
            god: {key: sheet[key] for key in self.KEYS if key in sheet}
            for god, sheet in data["gods"].items()
        }
        return {"winning_vp": data["board"].get("winning_vp", WINNING_VP), **gods}

    def form(self, draft: Draft, speaker: Speaker) -> Form:
        groups = {"basics": _fixed(draft, (), _number("winning_vp", 10, 200))}
        for god in GODS:
            rules = table_in(draft.get(god))
            groups[god] = self._start(god, rules, speaker)
            path = (god, "second_counter")
            groups[f"{god}-dial"] = one_of_a_kind(rules.get(path[1]), path, "god", False)
        return Form(groups)

    @staticmethod
    def _start(god: GodId, rules: Draft, speaker: Speaker) -> Group:
        titles = {
            name: speaker.translated(card.title)
            for cards in speaker.content.upgrades.values()
            for name, card in cards.items()
            if card.god == god
        }
        slots = (
            Slot("starting_vp", "number", most=99),
            Slot("starting_upgrades", "words", tuple(titles)),
        )
        return Group(rules, (god,), lambda _: slots, names=titles)

    def put(self, form: Form, data: Data) -> str:
        goal = form.groups["basics"].kept.get("winning_vp")
        data["board"]["winning_vp"] = None if goal == WINNING_VP else goal
        for god in GODS:
            second = form.groups[f"{god}-dial"]
            rules = form.groups[god].kept | {"second_counter": second.is_finished and second.kept}
            data["gods"][god] |= {key: rules.get(key) or None for key in self.KEYS}
        return self.id


def plain(content: Content) -> Data:
    return content.model_dump(mode="json", exclude_none=True)


def items_of(content: Content) -> dict[str, Item]:
    items: list[Item] = [
        CardItem(id_, holder_of(card), content) for id_, card in content.every_card.items()
    ]
    for god in GODS:
        items += [Sheet(god), Dial(god), *(Follower(god, figure) for figure in KINDS)]
    return {item.id: item for item in (*items, *map(Region, REGIONS), HouseRules())}


def unsaved_card(id_: str, content: Content) -> CardItem | None:
    holders = [one for one in CARD_KINDS if id_.startswith(f"new/{one}/")]
    return CardItem(id_, holders[0], content) if holders else None
