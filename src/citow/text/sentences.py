"""A composed effect in words. Each part has a whole phrase, with room for the parts within it.

A place comes as two values, `near` ("here") and `far` ("in each region where…"), of which one is
empty: Hungarian puts the first beside the verb, and the second at the end.
"""

import re
from typing import Any, Final

from citow.content.grammar import IN_EACH, LASTING, PICKED_GODS, PLACING, SUBJECTS, TRIGGERS, Holder
from citow.content.ids import KINDS, REGIONS
from citow.content.model import God
from citow.content.sentences import Fact, Sentence
from citow.text.phrasebook import Phrasebook, capitalised

Values = dict[str, Any]

# With no more than this many regions left out, a card names those instead.
FEW_REGIONS: Final = 2
_LOOSE_SPACE: Final = re.compile(r",(?=\s*[,.;:)])|\s+(?=[\s,.;:)])")
# Facts that are worded as something that a god has, or that there is.
_HELD: Final = ("figures", "corruption", "tokens", "magic", "cards", "reserve", "hand", "peasants")
_FROM: Final = (
    "remove-corruption",
    "remove-tokens",
    "remove-figures",
    "move-figures",
    "move-tokens",
)
# Verbs that need no piece and no card, and so always do something.
_SURE: Final = ("gain-vp", "gain-power", "gain-counters", "draw", "reveal-next")
# These give something for nothing, so an upgrade or an Old World card must say "in each region".
_OUTRIGHT: Final = ("early-dice", "corruption", "domination", "magic-symbols")


def tidy(text: str) -> str:
    """Without the gaps and commas that empty parts leave."""
    return _LOOSE_SPACE.sub("", _LOOSE_SPACE.sub("", text)).strip()


def figure_nouns(figures: tuple[str, ...] | None) -> list[str]:
    """All three classes are just "figure"."""
    named = list(dict.fromkeys(figures or KINDS))
    return ["figure"] if len(named) == len(KINDS) else named


def _is_local(fact: Fact) -> bool:
    return fact.where == "here" or bool({"region", "card"} & set(SUBJECTS[fact.of].needs))


class Wording:
    """Sentences must have their defaults in place, as `spelt_out` gives them."""

    def __init__(self, phrases: Phrasebook, holder: Holder, sheet: God | None = None) -> None:
        self.phrases, self.holder = phrases, holder
        self.sheet = sheet  # of an upgrade's god

    def text(self, sentence: Sentence) -> str:
        words = self._triggered(sentence) if sentence.when else self._lasting(sentence)
        return capitalised(tidy(f"{words}."))

    def clause(self, sentence: Sentence) -> str:
        """What a sentence does, without its timing: for a button or a prompt."""
        bare = sentence.model_copy(update={"may": None, "if_": None, "once": None})
        return capitalised(tidy(self._action(bare, self._here()))).rstrip(",")

    def _say(self, key: str, values: Values | None = None, /, **more: object) -> str:
        return self.phrases.say_fitting(f"phrase.{key}", (values or {}) | more)

    def _here(self) -> str:
        return "here" if self.holder == "card" else "there"

    # Facts. `here` names the region, and is empty after "a region where".

    def _facts(self, facts: tuple[Fact, ...] | None, here: str, his: bool = False) -> str:
        each = [self._fact(fact, here, his) for fact in facts or ()]
        return self._say("all-of", facts=each) if each else ""

    def _where(self, facts: tuple[Fact, ...] | None, count: int = 1) -> str:
        """As what follows "a region", or with a `count` "regions"."""
        own = [fact for fact in facts or () if self.phrases.has(f"phrase.that.{fact.of}")]
        each = [
            self._say(f"that.{f.of}", self._fact_values(f, "", False), count=count) for f in own
        ]
        if others := tuple(fact for fact in facts or () if fact not in own):
            each.append(self._say("where", facts=self._facts(others, "")))
        return self._say("all-of", facts=each) if each else ""

    def _fact_values(self, fact: Fact, here: str, his: bool) -> Values:
        is_own = fact.whose == "own" or "god" in SUBJECTS[fact.of].needs
        values: Values = {
            "you": is_own and not his,
            "his": is_own and his,
            "enemy": fact.whose == "enemy",
            "figures": figure_nouns(fact.figures),
            "tokens": list(dict.fromkeys(fact.tokens or ())),
            "regions": list(dict.fromkeys(fact.regions or ())),
            "none": fact.none,
            "not": self._say("not") if fact.none else "",
            "at_least": fact.at_least if (fact.at_least or 1) > 1 else None,
            "near": self._say(f"place.{here}.in") if here and _is_local(fact) else "",
            "far": "",
        }
        if fact.of in ("reserve", "hand"):
            values["far"] = self._say(f"area.{fact.of}")
        elif fact.where in ("adjacent", "anywhere"):
            narrowed = {"tokens": fact.of != "tokens" and values["tokens"]}
            values["far"] = self._say(f"area.{fact.where}", values | narrowed)
        return values

    def _fact(self, fact: Fact, here: str, his: bool) -> str:
        values = self._fact_values(fact, here, his)
        if not SUBJECTS[fact.of].counts:
            return self._say(f"fact.{fact.of}", values)
        is_held = fact.of in _HELD
        values["count"] = values["at_least"] or 1
        values["thing"] = self._say(f"thing.{fact.of}", values)
        values["some"] = self._say("some", values, none=fact.none and is_held)
        return self._say("fact.held" if is_held else f"fact.{fact.of}", values)

    def _per(self, sentence: Sentence, rest: str, here: str, his: bool) -> str:
        if (fact := sentence.per) is None:
            return rest
        values = self._fact_values(fact, here, his)
        values["thing"] = self._say(f"thing.{fact.of}", values, count=1)
        each = self._say("each.held" if fact.of in _HELD else f"each.{fact.of}", values)
        return self._say("per", rest=rest, each=each, limit=sentence.limit)

    def _under(self, sentence: Sentence, rest: str, here: str, is_in_each: bool) -> str:
        """`rest` under its conditions. An upgrade or Old World card may hold in each region."""
        conditions = sentence.if_ or ()
        if is_in_each and (not conditions or any(map(_is_local, conditions))):
            key = f"in-each.{sentence.once or 'always'}"
            return self._say(key, rest=rest, facts=self._where(conditions))
        if is_in_each:
            rest = self._say(f"in-each.{sentence.once or 'always'}", rest=rest, facts="")
        rest = self._say("if", rest=rest, facts=self._facts(conditions, here))
        return rest if is_in_each else self._once(sentence, rest)

    def _once(self, sentence: Sentence, rest: str) -> str:
        return self._say(f"once.{sentence.once}", rest=rest) if sentence.once else rest

    def _in_here(self, sentence: Sentence) -> str:
        """Where a fact says "here" too, Hungarian wants other words for the deed's place."""
        facts = (sentence.per, *(sentence.if_ or ()), *(sentence.having or ()))
        is_said = any(fact and _is_local(fact) for fact in (*facts, *(sentence.against or ())))
        return self._say("place.here.again" if is_said else "place.here.in")

    def _who(self, sentence: Sentence, here: str) -> str:
        having = self._facts(sentence.having, here, his=True)
        return self._say(f"who.{sentence.who}", having=having, but=sentence.but)

    # Sentences that act.

    def _triggered(self, sentence: Sentence) -> str:
        when, is_global = str(sentence.when), self.holder != "card"
        trigger = TRIGGERS[when]
        # These come in every region, where the others come with a deed that has its own.
        is_deed = bool(trigger.keys) or when in ("ruined", "ruin-scored")
        # "After each battle" says where, unless a condition narrows that.
        is_said = when == "after-battle" and not any(map(_is_local, sentence.if_ or ()))
        is_in_each = is_global and trigger.regional and not is_deed and not is_said
        # "Once a round" stands before a deed, but after a heading such as "End phase:".
        action = sentence.model_copy(update={"once": None}) if is_deed else sentence
        rest = self._action(action, self._here(), is_in_each)
        values: Values = {
            "whenever": self._say("whenever", once=sentence.once),
            "global": is_global,
            "about": figure_nouns(sentence.about),
            "costing": sentence.costing,
            "near": "" if is_global else self._say("place.here.in"),
            "into": "" if is_global else self._say("place.here.into"),
            "by": sentence.by not in (None, "own") and self._say(f"by.{sentence.by}"),
            "enemy": sentence.by == "enemy",
            "rest": rest,
        }
        words = self._say(f"when.{when}", values)
        return self._once(sentence, words) if is_deed else words

    def _action(self, sentence: Sentence, here: str, is_in_each: bool = False) -> str:
        verb, his = sentence.do, sentence.who not in (None, "you")
        each = sentence.where in IN_EACH and verb != "place-tokens"
        # A god or an amount that differs from region to region needs the region said first.
        leads = each and (sentence.per or (sentence.having and sentence.who not in PICKED_GODS))
        inner = "there" if leads else here
        amount = 1 if sentence.amount is None else sentence.amount
        case = "into" if verb in PLACING else "from" if verb in _FROM else "in"
        values = self._action_values(sentence, amount)
        if leads:
            values |= {"near": self._say(f"place.there.{case}"), "far": ""}
        else:
            values |= self._place(sentence, here, case, amount)
        if his:
            values["who"] = self._who(sentence, here if sentence.who in PICKED_GODS else inner)
        if sentence.options:
            options = [self._action(one, here) for one in sentence.options]
            # Or the next option would seem to belong to what follows this one.
            if any(one.clauses or one.if_ or one.no_counter for one in sentence.options):
                options = [f"({number}) {one}" for number, one in enumerate(options, 1)]
            values["options"] = self._say("or").join(options)
        if sentence.to:
            to_here = sentence.to == "here"
            values["near_to"] = self._say(f"place.{here}.into") if to_here else ""
            values["far_to"] = "" if to_here else self._say(f"to.{sentence.to}", values)

        rest = self._per(sentence, self._say(f"do.{verb}", values), inner, his)
        if leads:
            rest = self._say("lead", rest=rest, **self._place(sentence, here, "in", amount))
        if sentence.where == "named" and sentence.choose:
            more = {"with": self._where(sentence.with_, sentence.choose), "count": sentence.choose}
            rest = self._say("and-others", more, rest=rest, may=sentence.may)
        rest = self._under(sentence, rest, here, is_in_each)
        if sentence.no_counter:
            rest = self._say("no-counter", rest=rest)
        return self._followed(sentence, rest, here, amount)

    def _action_values(self, sentence: Sentence, amount: int) -> Values:
        verb, his = sentence.do, sentence.who not in (None, "you")
        is_series = amount > 1 and (verb == "discard" or (verb not in PLACING and sentence.where))
        whose = "enemy" if verb in ("kill", "control") else sentence.whose or "own"
        up_to = sentence.may and is_series
        named = len(sentence.regions or ())
        places = named + (sentence.choose or 0)
        values: Values = {
            "amount": amount,
            "count": amount,
            "his": his,
            "all": sentence.all,
            "you": whose == "own" and not his,
            "enemy": whose == "enemy",
            "figure": sentence.figure,
            "figures": figure_nouns(sentence.figures),
            "token": sentence.token,
            "tokens": list(dict.fromkeys(sentence.tokens or ())),
            "into": sentence.into,
            "apart": sentence.apart,
            "at_least": sentence.at_least,
            "several": (named or places) > 1 or str(sentence.where).startswith("each"),
            "up_to": self._say("up-to") if up_to else "",
            # Where it may be done several times, "up to" says so.
            "may": sentence.may and not up_to and not (sentence.choose and places > 1),
            "of_tokens": verb == "move-tokens",
        }
        if self.phrases.has(f"phrase.object.{verb}"):
            values["what"] = self._say(f"object.{verb}", values)
        elif verb.endswith("tokens"):
            values["what"] = self._say("object.tokens", values)
        else:
            values["what"] = self._say("object.figures", values)
        return values

    def _place(self, sentence: Sentence, here: str, case: str, amount: int) -> Values:
        where = sentence.where or "here"
        if (where, here, case) == ("here", "here", "in"):
            return {"near": self._in_here(sentence), "far": ""}
        if where == "here":
            return {"near": self._say(f"place.{here}.{case}"), "far": ""}
        named = list(dict.fromkeys(sentence.regions or ()))
        others = [region for region in REGIONS if region not in named]
        is_placing = sentence.do in PLACING
        count = (1 if sentence.choose is None else sentence.choose) if is_placing else amount
        values: Values = {
            "regions": named,
            "or_regions": list(dict.fromkeys(sentence.or_regions or ())),
            "excepted": others if len(others) <= FEW_REGIONS else [],
            "with": ""
            if where == "named"
            else self._where(sentence.with_, 1 if "each" in where else count),
            "count": len(named) or count,
            "up_to": self._say("up-to") if sentence.may else "",
            "other": sentence.to == "here",
            "apart": is_placing and sentence.apart,
        }
        where = "each" if not others else where
        return {"near": "", "far": self._say(f"place.{where}.{case}", values)}

    def _followed(self, sentence: Sentence, rest: str, here: str, amount: int) -> str:
        if sentence.then is None:
            return rest
        has_moved = sentence.to != "here" and (sentence.to or sentence.where not in (None, "here"))
        then = self._action(sentence.then, "there" if has_moved else here)
        if sentence.do == "roll":
            return self._say("on-roll", rest=rest, then=then, at_least=sentence.at_least)
        times = (sentence.choose or 1) if sentence.do in PLACING else amount
        can_fail = sentence.may or sentence.if_ or sentence.where or sentence.per
        is_sure = sentence.do in _SURE and not can_fail
        repeated = times > 1 and (sentence.where or sentence.do == "discard")
        return self._say("then", rest=rest, then=then, repeated=repeated, sure=is_sure)

    # Sentences that last.

    def _lasting(self, sentence: Sentence) -> str:
        name = sentence.number or sentence.what or ""
        word, is_global = LASTING[sentence.do][name], self.holder != "card"
        counted = [fact for fact in (sentence.per, *(sentence.having or ())) if fact]
        local = [*counted, *(sentence.if_ or ()), *(sentence.against or ())]
        is_outright = sentence.do == "make-populous" or (
            sentence.number in _OUTRIGHT and not (sentence.if_any or sentence.figures)
        )
        is_in_each = is_global and word.regional and (is_outright or any(map(_is_local, local)))
        here = self._here() if is_in_each or not is_global else ""
        his = sentence.who not in (None, "you")
        amount = 1 if sentence.amount is None else sentence.amount
        less = "fewer" if name in ("dice", "draw", "card-spaces") else "less"
        is_narrowed = sentence.having or sentence.but
        refill = self.sheet.draw.cards if self.sheet and self.sheet.draw.refill else 0
        values: Values = {
            "amount": amount,
            "count": amount,
            "less": sentence.do == "lower",
            "in_each": is_in_each,
            "his": his,
            "who": his and self._who(sentence, here),
            "you": not his,
            "enemy": sentence.who == "each-opponent",
            "everyone": sentence.who == "each-god",
            "plain": sentence.who == "each-god" and not is_narrowed,
            "opponents": sentence.who == "each-opponent" and not is_narrowed,
            "hand": not his
            and sentence.do == "raise"
            and not counted
            and refill
            and refill + amount,
            "figures": figure_nouns(sentence.figures),
            "by_figure": bool(sentence.figures),
            "marked": self._say("marked") if sentence.marked else "",
            "magic": sentence.magic,
            "moving": sentence.moving,
            "if_any": sentence.if_any,
            "free": amount == 0,
            "against": self._facts(sentence.against, here, his=True),
            "near": "" if is_global else self._in_here(sentence),
            "into": here and self._say(f"place.{here}.into"),
            "out": self._say(f"place.{here or 'any'}.from"),
            "sign": self._say("more" if sentence.do != "lower" else less),
        }
        values["them"] = self._say("them", values)
        values["cards"] = self._say("cards", values)
        values["against"] = self._say("against", values)
        if sentence.do == "set" and name != "summon-cost":
            counts = [self.sheet.follower(k).count for k in sentence.figures or () if self.sheet]
            values["count"] = sum(counts) or 2
        verb = "change" if sentence.do in ("raise", "lower") else sentence.do
        rest = self._say(f"{verb}.{name}" if name else verb, values)
        rest = self._per(sentence, rest, here, his)
        rest = self._under(sentence, rest, here, is_in_each)
        if "marked" in word.keys and is_narrowed:
            rest = self._say("only-for", rest=rest, who=values["who"])
        for key in (f"timing.{verb}.{name or 'any'}", f"note.{sentence.do}.{name or 'any'}"):
            if self.phrases.has(f"phrase.{key}"):
                rest = self._say(key, rest=rest, many=amount > 1 or sentence.per)
        return rest
