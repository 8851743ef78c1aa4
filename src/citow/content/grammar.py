"""Which parts of a sentence go together.

`slots` lists what a sentence may have, given the parts that it has so far. The check of content
files, the workshop's editor and the tests' random cards all read it, so they cannot disagree.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Final, Literal, NamedTuple, get_args

from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.content.sentences import Area, PromptKind, Whose

Holder = Literal["card", "upgrade", "old-world", "god"]
Draft = Mapping[str, Any]  # a sentence or a fact as plain data, perhaps unfinished

DEEPEST: Final = 3  # sentences within sentences, the outermost included
MOST_SENTENCES: Final = 12  # on one card, at any depth
MOST_REPEATS: Final = 3  # of a `then`

ANY: Final = ("card", "upgrade", "old-world")
OWNED: Final = ("card", "upgrade")
GLOBAL: Final = ("upgrade", "old-world")


class Slot(NamedTuple):
    key: str
    shape: Literal["word", "words", "number", "flag", "fact", "facts", "sentence", "sentences"]
    words: tuple[str, ...] = ()  # the first is meant when a `word` is left out
    required: bool = False
    least: int = 1
    most: int = 20
    within: "Context | None" = None  # for the facts or sentences in it


@dataclass(frozen=True)
class Context:
    """What a sentence or a fact can refer to."""

    holder: Holder
    when: str = ""  # of the outermost sentence
    depth: int = 1
    region: bool = False  # whether "here" means something
    away: bool = False  # whether that may be another region than a Chaos card's own
    god: bool = False  # whether "own" and "enemy" do
    rival: bool = False  # whether that god may be another than the card's owner
    personal: bool = False  # a fact must be about that god
    counting: bool = False  # a fact is an amount, not a condition
    excluded: tuple[str, ...] = ()  # facts that would depend on the sentence itself


def on(holder: Holder) -> Context:
    """The context of a card's own sentences."""
    return Context(holder, region=holder == "card", god=holder in OWNED)


class Trigger(NamedTuple):
    hook: str
    holders: tuple[str, ...] = ANY
    regional: bool = True
    keys: tuple[str, ...] = ()


TRIGGERS: Final = {
    "played": Trigger("on_play", ("card",)),
    "revealed": Trigger("on_reveal", ("old-world",), regional=False),
    "summoning-starts": Trigger("before_summoning", GLOBAL, regional=False),
    "summons": Trigger("on_summon", keys=("by", "about", "costing")),
    "summoned": Trigger("on_summon", ("upgrade",), keys=("about",)),
    "plays": Trigger("on_card", keys=("by", "costing")),
    "summoning-ends": Trigger("after_summoning", GLOBAL, regional=False),
    "battle-phase-starts": Trigger("before_battle_phase", regional=False),
    "kills": Trigger("on_kill", keys=("by", "about")),
    "dies": Trigger("on_kill", keys=("by", "about")),
    "after-battle": Trigger("after_battle"),
    "after-first-battle": Trigger("after_first_battle", ("card",)),
    "battle-phase-ends": Trigger("after_battle_phase"),
    "before-domination": Trigger("before_domination"),
    "dominates": Trigger("after_domination", keys=("by",)),
    "before-ruin-check": Trigger("before_ruin_check"),
    "ruined": Trigger("on_ruin"),
    "clean-up": Trigger("on_clean_up", ("card",)),
    "before-heroes": Trigger("before_heroes", ("upgrade",), regional=False),
    "end-phase": Trigger("at_round_end", GLOBAL, regional=False),
    "ruin-scored": Trigger("after_ruin_scoring", GLOBAL),
}
_DEATHS: Final = ("kills", "dies")


class Action(NamedTuple):
    keys: tuple[str, ...] = ()
    holders: tuple[str, ...] = ANY
    god: Literal["needed", "possible", "no"] = "no"  # whether `who` can do it
    place: Literal["no", "here", "any"] = "no"
    whens: tuple[str, ...] = ()  # the only ones, if any are given


_COUNTED: Final = ("amount", "per")
ACTIONS: Final = {
    "gain-vp": Action(_COUNTED, god="needed"),
    "lose-vp": Action(_COUNTED, god="needed"),
    "gain-power": Action(_COUNTED, god="needed"),
    "lose-power": Action(_COUNTED, god="needed"),
    "gain-counters": Action(_COUNTED, god="needed"),
    "draw": Action(_COUNTED, god="needed"),
    "discard": Action(_COUNTED, god="needed"),
    "take-back": Action((), OWNED),
    "place-corruption": Action((*_COUNTED, "no_counter"), god="needed", place="any"),
    "remove-corruption": Action(("whose", "all", *_COUNTED), god="possible", place="any"),
    "place-figures": Action(("figure", *_COUNTED), god="needed", place="any"),
    "move-figures": Action(("whose", "figures", "to", *_COUNTED), place="any"),
    "remove-figures": Action(("whose", "figures", "all", *_COUNTED), god="possible", place="any"),
    "kill": Action(("figures", *_COUNTED), OWNED, place="any"),
    "shield": Action(("figures", *_COUNTED), OWNED, place="any"),
    "mark": Action(("whose", "figures"), ("card",), place="here", whens=("played",)),
    "control": Action(("figures",), ("card",), place="here", whens=("played",)),
    "place-tokens": Action(("token", *_COUNTED), place="any"),
    "move-tokens": Action(("tokens", "to", *_COUNTED), place="any"),
    "remove-tokens": Action(("tokens", "all", *_COUNTED), place="any"),
    "swap-tokens": Action(("token", "into", *_COUNTED), place="any"),
    "battle": Action((), ("card",), place="here", whens=("played", "after-first-battle")),
    "keep-card": Action((), ("card",), place="here", whens=("clean-up",)),
    "reveal-next": Action((), ("old-world",), whens=("revealed",)),
    "roll": Action(),
    "choose": Action(),
}
IN_EACH: Final = ("each", "each-adjacent", "named")
# These pick one god for the whole sentence, where the others are found region by region.
PICKED_GODS: Final = ("one-opponent", "most-vp", "fewest-vp")
# Without a choice of pieces, these go to regions that are chosen one by one.
PLACING: Final = ("place-corruption", "place-figures", "place-tokens")


class Lasting(NamedTuple):
    hook: str
    holders: tuple[str, ...] = ANY
    keys: tuple[str, ...] = ()
    regional: bool = True


_OF_FIGURES: Final = ("who", "figures", "marked")
_ADDED: Final = {
    "power": Lasting("extra_power", GLOBAL, ("who",), regional=False),
    "draw": Lasting("extra_cards", GLOBAL, ("who",), regional=False),
    "summon-cost": Lasting("extra_summon_cost", keys=("who", "figures")),
    "card-cost": Lasting("extra_card_cost", keys=("who", "magic")),
    "dice": Lasting("extra_dice", keys=("who",)),
    "attack": Lasting("extra_attack", keys=_OF_FIGURES),
    "defence": Lasting("extra_defence", keys=(*_OF_FIGURES, "against")),
    "domination": Lasting("extra_domination", keys=("who",)),
    "resistance": Lasting("extra_resistance"),
    "conquest": Lasting("extra_pay"),
    "corruption": Lasting("corruption_due", keys=("who", "if_any")),
}
_FOLLOWER: Final = Lasting("stat", ("upgrade",), ("figures",), regional=False)
# By verb, and then by its `number` or its `what`.
LASTING: Final[dict[str, dict[str, Lasting]]] = {
    "raise": {
        **_ADDED,
        "early-dice": Lasting("extra_early_dice", keys=("who",)),
        "card-spaces": Lasting("extra_spaces", ("upgrade",)),
        "magic-symbols": Lasting("extra_symbols", OWNED, ("figures",)),
    },
    "lower": {
        **_ADDED,
        "card-spaces": Lasting("extra_spaces", keys=("who",)),
        "own-cost": Lasting("own_discount", ("card",)),
    },
    "set": {
        **dict.fromkeys(("cost", "attack", "defence", "weight"), _FOLLOWER),
        "summon-cost": Lasting("discounts", ("upgrade",), ("figures", "moving", "once")),
    },
    "cap": {"dice": Lasting("dice_allowed", keys=("who",))},
    "ban": {
        "summoning-in": Lasting("bans_arriving", keys=("who", "figures")),
        "summoning-out": Lasting("bans_leaving", keys=_OF_FIGURES),
        "leaving": Lasting("bans_moving", keys=_OF_FIGURES),
        "playing": Lasting("bans_card", keys=("who", "magic")),
        "battle": Lasting("bans_battle"),
        "hits": Lasting("bans_hits", keys=_OF_FIGURES),
        "fours": Lasting("ignores_fours", keys=_OF_FIGURES),
        "weight": Lasting("bans_weight", keys=_OF_FIGURES),
        "corruption": Lasting("bans_corruption", keys=("who",)),
    },
    "cancel": {"": Lasting("cancels", ("card",), ("who",))},
    "strike-first": {"": Lasting("strikes_first", keys=_OF_FIGURES)},
    "dominate-by-attack": {"": Lasting("weight", keys=_OF_FIGURES)},
    "make-populous": {"": Lasting("populous")},
}


class Subject(NamedTuple):
    keys: tuple[str, ...] = ()
    needs: tuple[str, ...] = ("region",)  # of the context
    counts: bool = True  # else it only holds or not


SUBJECTS: Final = {
    "figures": Subject(("whose", "figures", "where"), ()),
    "corruption": Subject(("whose", "where"), ()),
    "tokens": Subject(("tokens", "where"), ()),
    "magic": Subject(),
    "cards": Subject(("whose",)),
    "kills": Subject(("whose",)),
    "placed": Subject((), ("region", "god")),
    "battle-kills": Subject(("figures",), ("battle", "god")),
    "fighters": Subject(("figures",), ("battle", "god")),
    "regions": Subject(("figures", "tokens"), ("god",)),
    "reserve": Subject(("figures",), ("god",)),
    "hand": Subject((), ("god",)),
    "peasants": Subject((), ("god",)),
    "populous": Subject(counts=False),
    "ruined": Subject(counts=False),
    "borders": Subject(("regions",), counts=False),
    "dominated": Subject((), ("region", "god"), counts=False),
    "majority": Subject((), ("region", "god"), counts=False),
    "outnumbered": Subject((), ("region", "rival"), counts=False),
    "marked": Subject((), ("card",), counts=False),
    "most-vp": Subject((), ("god",), counts=False),
    "fewest-vp": Subject((), ("god",), counts=False),
}

_LISTS: Final = {"figures": KINDS, "about": KINDS, "tokens": TOKENS, "regions": REGIONS}
_WORDS: Final = {"figure": KINDS, "token": TOKENS, "into": TOKENS}


def _plain_slot(key: str, required: bool = False) -> Slot:
    if key in _LISTS:
        return Slot(key, "words", _LISTS[key], required)
    return Slot(key, "word", _WORDS[key], True) if key in _WORDS else Slot(key, "flag")


def _word(draft: Draft, slot: Slot) -> str:
    """What the draft means there, or "" if it has not said yet."""
    given = draft.get(slot.key)
    return given if given in slot.words else "" if slot.required else slot.words[0]


def fact_slots(draft: Draft, context: Context) -> Iterator[Slot]:
    known = {
        "region": context.region,
        "god": context.god,
        "rival": context.rival and context.personal,
        "battle": context.when == "after-battle",
        "card": context.holder == "card" and not context.away,
    }
    subjects = [
        name
        for name, subject in SUBJECTS.items()
        if all(known[need] for need in subject.needs) and name not in context.excluded
        if subject.counts or not context.counting
        if not context.personal or "whose" in subject.keys or {"god", "rival"} & set(subject.needs)
    ]
    yield (slot := Slot("of", "word", tuple(subjects), required=True))
    if not (of := _word(draft, slot)):
        return
    for key in SUBJECTS[of].keys:
        if key == "whose":
            whose = ("own",) if context.personal else get_args(Whose) if context.god else ("any",)
            yield Slot(key, "word", whose)
        elif key == "where":
            yield (slot := Slot(key, "word", get_args(Area) if context.region else ("anywhere",)))
            if _word(draft, slot) == "anywhere" and of != "tokens":
                yield _plain_slot("regions")
                yield from [] if "regions" in draft else [_plain_slot("tokens")]
        else:
            yield _plain_slot(key, required=of in ("tokens", "borders"))
    if not context.counting:
        yield _plain_slot("none")
        if SUBJECTS[of].counts and not draft.get("none"):
            yield Slot("at_least", "number")


def slots(draft: Draft, context: Context) -> Iterator[Slot]:
    """In the order in which to fill them: each depends only on those before it."""
    if context.depth == 1:
        whens = tuple(name for name, one in TRIGGERS.items() if context.holder in one.holders)
        yield Slot("when", "word", ("", *whens))
        if (when := draft.get("when")) not in whens:
            yield from _lasting_slots(draft, context)
            return
        context = replace(context, when=when, region=context.region or TRIGGERS[when].regional)
        yield from _trigger_slots(context)
    verbs = tuple(verb for verb in ACTIONS if _is_possible(verb, context))
    yield (slot := Slot("do", "word", verbs, required=True))
    if verb := _word(draft, slot):
        yield from _action_slots(draft, verb, context)


def _trigger_slots(context: Context) -> Iterator[Slot]:
    for key in TRIGGERS[context.when].keys:
        if key == "by":
            yield Slot(key, "word", get_args(Whose) if context.god else ("any",))
        else:
            yield Slot(key, "number", most=12) if key == "costing" else _plain_slot(key)


def _is_possible(verb: str, context: Context) -> bool:
    action = ACTIONS[verb]
    if context.holder not in action.holders or (action.whens and context.when not in action.whens):
        return False
    if verb == "kill" and context.when in _DEATHS:
        return False  # each kill could cause the next without end
    if verb in ("roll", "choose"):
        return context.depth < DEEPEST
    return action.place != "here" or (context.region and not context.away)


def _doers(action: Action, context: Context) -> tuple[str, ...]:
    others: tuple[str, ...] = (
        "each-god",
        "most-vp",
        "fewest-vp",
        "highest-threat",
        "lowest-threat",
    )
    if context.depth == 1 and "by" in TRIGGERS[context.when].keys:
        others = ("that-god", *others)
    if context.god:
        return ("you", "each-opponent", "one-opponent", *others)
    return others if action.god == "needed" else ("", *others)


def _places(verb: str, context: Context) -> tuple[str, ...]:
    """A Chaos card always lies somewhere, but upgrades and the Old World may not."""
    near: tuple[str, ...] = ("here", "anywhere", "adjacent") if context.region else ("anywhere",)
    if verb == "move-tokens" and context.depth == 1 and context.when in ("summons", "summoned"):
        near += ("origin",)
    if verb.startswith("move-"):
        return near
    return (*near, "each", *(("each-adjacent",) if context.region else ()), "named")


def _action_slots(draft: Draft, verb: str, context: Context) -> Iterator[Slot]:
    action = ACTIONS[verb]
    who = "you" if context.god else ""
    if action.god != "no":
        doers = _doers(action, context)
        yield (slot := Slot("who", "word", doers, required=doers[0] not in ("you", "")))
        who = _word(draft, slot) or doers[0]
    is_plain = who in ("you", "")
    where = "here"
    if action.place == "any":
        yield (slot := Slot("where", "word", _places(verb, context)))
        where = _word(draft, slot)
        yield from _place_slots(draft, verb, where, replace(context, region=True, away=True))

    in_each = where in IN_EACH and verb != "place-tokens"
    doer = replace(
        context,
        region=context.region or in_each,
        god=who != "",
        rival=context.god and not is_plain,
    )
    if not is_plain:
        among = replace(doer, region=context.region) if who in PICKED_GODS else doer
        yield Slot("having", "facts", within=replace(among, personal=True))
    ends_in = where
    for key in action.keys:
        if key == "whose":
            yield Slot(key, "word", _owners(verb, who))
        elif key == "to":
            yield (slot := Slot(key, "word", _destinations(where, context)))
            ends_in = _word(draft, slot)
        elif key == "all":
            yield from [_plain_slot(key)] if where == "here" or in_each else []
        elif key not in _COUNTED:
            yield _plain_slot(key, required=key == "tokens")
    if verb == "move-figures" and draft.get("whose") in ("enemy", "any"):
        yield _plain_slot("apart")
    if "amount" in action.keys and not (draft.get("all") and "all" in action.keys):
        yield from _amount_slots(draft, doer)
    if verb == "roll":
        yield Slot("at_least", "number", required=True, least=2, most=6)

    yield Slot("if", "facts", within=context)
    if is_plain and not (verb == "place-tokens" and where in IN_EACH and not draft.get("choose")):
        yield _plain_slot("may")
    if context.depth == 1 and context.when not in ("played", "revealed"):
        per_region = context.region and context.holder != "card"
        yield Slot("once", "word", ("", "round", "region") if per_region else ("", "round"))
    inner = replace(
        context,
        depth=context.depth + 1,
        region=context.region or action.place != "no",
        away=context.away or ends_in != "here",
    )
    if verb == "choose":
        yield Slot("options", "sentences", required=True, least=2, most=3, within=inner)
    elif is_plain and context.depth < DEEPEST and _is_brief(draft, verb, where, context):
        yield Slot("then", "sentence", required=verb == "roll", within=inner)
    yield Slot("asks", "word", ("", *get_args(PromptKind)))


def _is_brief(draft: Draft, verb: str, where: str, context: Context) -> bool:
    """`then` follows each pick and each region, so it must not multiply a long series of them."""
    if where in IN_EACH:
        return False
    if verb in PLACING:
        times = draft.get("choose", 1)
    elif verb == "discard" or ACTIONS[verb].place == "any":
        times = None if "per" in draft else draft.get("amount", 1)
    else:
        times = 1
    return times in range(MOST_REPEATS + 1 if context.depth == 1 else 2)


def _owners(verb: str, who: str) -> tuple[str, ...]:
    if verb == "mark":
        return ("own", "enemy")
    return get_args(Whose) if who == "you" else ("own",) if who else ("any",)


def _destinations(where: str, context: Context) -> tuple[str, ...]:
    if where in ("origin", "adjacent"):
        return ("here",)
    onward = ("anywhere", "adjacent")
    return ("here", *onward) if where == "anywhere" and context.region else onward


def _place_slots(draft: Draft, verb: str, where: str, region: Context) -> Iterator[Slot]:
    if where == "named":
        yield _plain_slot("regions", required=True)
    if where == "named" and verb == "place-tokens":
        yield Slot("or_regions", "words", REGIONS)
        if "or_regions" not in draft:
            yield Slot("choose", "number", least=0, most=len(REGIONS))
            yield from [Slot("with", "facts", within=region)] if draft.get("choose") else []
    elif where not in ("here", "origin", "named"):
        yield Slot("with", "facts", within=region)
    if where in ("anywhere", "adjacent") and verb in PLACING:
        yield Slot("choose", "number", most=len(REGIONS))
        if (verb, where) == ("place-tokens", "anywhere") and not region.god:
            yield _plain_slot("apart")


def _amount_slots(draft: Draft, context: Context) -> Iterator[Slot]:
    yield Slot("amount", "number")
    yield Slot("per", "fact", within=replace(context, counting=True))
    if "per" in draft:
        yield Slot("limit", "number")


def _lasting_slots(draft: Draft, context: Context) -> Iterator[Slot]:
    def fitting(verb: str) -> tuple[str, ...]:
        return tuple(name for name, one in LASTING[verb].items() if context.holder in one.holders)

    yield (slot := Slot("do", "word", tuple(filter(fitting, LASTING)), required=True))
    if not (verb := _word(draft, slot)):
        return
    name = ""
    if "" not in LASTING[verb]:
        yield (slot := Slot("what" if verb == "ban" else "number", "word", fitting(verb), True))
        if not (name := _word(draft, slot)):
            return
    lasting = LASTING[verb][name]
    is_unconditional = lasting is _FOLLOWER or verb == "cancel"
    circular = ("magic", "populous") if lasting.hook in ("extra_symbols", "populous") else ()
    owner = affected = replace(context, region=lasting.regional, excluded=circular)
    for key in lasting.keys:
        if key == "who":
            whos = ("you", "each-opponent", "each-god") if context.god else ("each-god",)
            yield (slot := Slot(key, "word", whos[1:] if verb == "cancel" else whos))
            if (who := _word(draft, slot)) != "you" and not is_unconditional:
                affected = replace(owner, god=True, rival=context.god)
                yield from [Slot("but", "word", ("", *GODS))] if who == "each-god" else []
                yield Slot("having", "facts", within=replace(affected, personal=True))
        elif key == "against":
            yield Slot(
                key, "facts", within=replace(owner, god=True, rival=context.god, personal=True)
            )
        elif key == "once":
            yield Slot(key, "word", ("", "round"))
        elif key != "marked" or context.holder == "card":
            yield _plain_slot(key, required=key == "figures" and verb == "set")
    if verb == "set":
        # A summon that is always free could go on for ever.
        may_be_0 = name in ("attack", "weight") or (name == "summon-cost" and draft.get("once"))
        yield Slot("amount", "number", required=True, least=0 if may_be_0 else 1)
    elif verb == "cap":
        yield Slot("amount", "number")
    elif verb in ("raise", "lower"):
        yield from _amount_slots(draft, affected)
    if not is_unconditional:
        yield Slot("if", "facts", within=owner)


def with_defaults(draft: Draft, context: Context, is_fact: bool = False) -> dict[str, Any]:
    """With every word that was left out put in, here and in all that is within."""
    full = dict(draft)
    for slot in (fact_slots if is_fact else slots)(full, context):
        given = full.get(slot.key)
        if given is None and slot.shape == "word" and not slot.required and slot.words[0]:
            full[slot.key] = slot.words[0]
        elif given is not None and (inner := slot.within) is not None:
            are_facts = slot.shape.startswith("fact")
            if isinstance(given, Mapping):
                full[slot.key] = with_defaults(given, inner, are_facts)
            else:
                full[slot.key] = [with_defaults(one, inner, are_facts) for one in given]
    return full
