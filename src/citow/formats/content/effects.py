"""Refusing an effect that does not fit its card, or whose parts do not go together."""

from collections.abc import Iterator
from typing import Any, get_args

from citow.content.grammar import (
    ACTIONS,
    LASTING,
    MOST_SENTENCES,
    Context,
    Draft,
    Holder,
    Slot,
    fact_slots,
    on,
    slots,
)
from citow.content.model import Card, EffectSpec
from citow.content.named import templates
from citow.content.sentences import Sentence
from citow.engine.effects import UNIQUE
from citow.formats.mistakes import Mistake, Place, Problem, quoted
from citow.formats.names import Names


def holder_at(place: Place) -> Holder:
    """What an effect at this place is printed on."""
    holders: dict[str | int, Holder] = {"cards": "card", "upgrades": "upgrade", "gods": "god"}
    return holders.get(place[0], "old-world")


def names_for(holder: Holder) -> list[str]:
    """The effects that content may give by name there."""
    return [*templates(holder), *[name for name, kind in UNIQUE.items() if kind.fits == holder]]


def parameters_of(name: str, holder: Holder) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that a named effect needs, and those that it may have."""
    kind = templates(holder).get(name) or UNIQUE[name]
    return kind.takes, kind.may_take


def effect_name(typed: str, names: Names, place: Place) -> str:
    holder = holder_at(place)
    fitting = names_for(holder)
    homes = {name: home for home in reversed(get_args(Holder)) for name in names_for(home)}
    name = names.find(typed, homes if names.matches(typed, homes) else fitting, place, "effect")
    if name not in fitting:
        fits, given = (Problem(f"content.holder.{one}") for one in (homes[name], holder))
        problem = Problem("content.wrong-holder", name=name, fits=fits, holder=given)
        raise Mistake(place, problem, names.advice(name, fitting))
    return name


def check_named(spec: EffectSpec, names: Names, place: Place) -> None:
    name = effect_name(spec.name, names, (*place, "name"))
    if name != spec.name:
        raise Mistake((*place, "name"), Problem("content.spelling", given=quoted(name)))
    takes, may_take = parameters_of(name, holder_at(place))
    for key in spec.parameters:
        if key not in (allowed := (*takes, *may_take)):
            problem = "content.no-parameter" if allowed else "content.no-parameters"
            raise Mistake(
                (*place, key), Problem(problem, name=name, key=key, keys=", ".join(allowed))
            )
    if missing := [key for key in takes if key not in spec.parameters]:
        raise Mistake(place, Problem("content.needs", name=name, keys=", ".join(missing)))
    if spec.where == "vacant" and name != "place-tokens":
        raise Mistake((*place, "where"), Problem("content.vacant"))


def check_effects(card: Card, names: Names, place: Place) -> None:
    sentences = [
        one for effect in card.effect if isinstance(effect, Sentence) for one in effect.walk()
    ]
    if len(sentences) > MOST_SENTENCES:
        raise Mistake(place, Problem("content.too-many-sentences", limit=MOST_SENTENCES))
    if sum(bool(one.once) for one in sentences) > 1:
        raise Mistake(place, Problem("content.once-twice"))
    for at, effect in enumerate(card.effect):
        where = (*place, at) if len(card.effect) > 1 else place
        if isinstance(effect, EffectSpec):
            check_named(effect, names, where)
        else:
            for mistake in faults(effect.parts, on(holder_at(place)), where):
                raise mistake


def faults(
    draft: Draft, context: Context, place: Place, is_fact: bool = False
) -> Iterator[Mistake]:
    """All that is missing from a sentence or a fact, or does not belong in it."""
    offered = {slot.key: slot for slot in (fact_slots if is_fact else slots)(draft, context)}
    is_cut_short = False  # by a wrong word, on which the rest depends
    for key, slot in offered.items():
        for mistake in _slot_faults(draft, slot, (*place, key)):
            is_cut_short = is_cut_short or key in ("when", "do", "number", "what", "of")
            yield mistake
    for key, value in () if is_cut_short else draft.items():
        if key not in offered and value is not False:
            keys = ", ".join(name for name in offered if name != "asks")
            yield Mistake((*place, key), Problem("content.part-unfit", keys=keys))


def _slot_faults(draft: Draft, slot: Slot, place: Place) -> Iterator[Mistake]:
    given: Any = draft.get(slot.key)
    names = ", ".join(filter(None, slot.words))
    if given is None:
        if slot.required:
            yield Mistake(
                place, Problem(f"content.{'word' if names else 'part'}-missing", names=names)
            )
    elif slot.shape == "word" and given not in slot.words:
        yield Mistake(place, _unfit_word(draft, slot, names))
    elif slot.shape == "number" and not slot.least <= given <= slot.most:
        yield Mistake(place, Problem("content.out-of-range", least=slot.least, most=slot.most))
    elif slot.within is not None and slot.shape in ("fact", "sentence"):
        yield from faults(given, slot.within, place, slot.shape == "fact")
    elif slot.within is not None:
        for at, one in enumerate(given):
            yield from faults(one, slot.within, (*place, at), slot.shape == "facts")


def _unfit_word(draft: Draft, slot: Slot, names: str) -> Problem:
    word = draft[slot.key]
    if slot.key == "do" and word in ACTIONS and slot.words[0] in LASTING:
        return Problem("content.needs-when", given=quoted(word))
    if slot.key == "do" and word in LASTING and "when" in draft:
        return Problem("content.has-when", given=quoted(word))
    return Problem("content.word-unfit", given=quoted(word), names=names)
