"""A study's findings in words, for the lab's reports and the workshop alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, cast

from babel.numbers import format_decimal

from citow.analysis.simulation import VP_SOURCES, Plan
from citow.content.ids import GODS
from citow.content.model import Language
from citow.text import Speaker, percent

Data = Mapping[str, Any]

# A changed card that is used in a smaller share of the games than this is hardly tested.
SELDOM: Final = 0.2
# Smaller differences, in a win rate, in VP and in steps of a dial, are not worth a sentence.
LEAST_RATE: Final = 0.02
LEAST_VP: Final = 0.5
LEAST_STEPS: Final = 0.1
LEAST_PACE: Final = 0.2  # steps a round; at any less, the rounds that a dial needs mean nothing


def is_clear(change: Data) -> bool:
    """Whether a difference's interval leaves out zero."""
    interval = change["interval"]
    return interval is not None and not interval[0] <= 0 <= interval[1]


@dataclass(frozen=True)
class Side:
    """One content's games, and how they differ from the first content's."""

    summary: Data
    differences: Data | None
    speaker: Speaker
    plan: Plan

    def title(self, spelt: str) -> str:
        return self.speaker.title(self.plan.rules().card_id(spelt))

    def win_rate(self, god: str) -> float:
        return float(self.summary["wins"][god] / self.summary["games"])


class Findings:
    """Takes `Study.to_dict` of at least one game, and that study's plans."""

    def __init__(self, data: Data, plans: Sequence[Plan], language: str) -> None:
        later = [data, *data.get("also_compared", ())] if "compared" in data else []
        parts = [(data, None), *[(one["compared"], one["differences"]) for one in later]]
        self.sides = [
            Side(summary, differences, Speaker(language, plan.rules()), plan)
            for (summary, differences), plan in zip(parts, plans, strict=True)
        ]
        self.first, *self.others = self.sides
        self.games: int = data["games"]
        self.gods: list[str] = list(data["seats"])
        self._language, self._say = cast(Language, language), self.first.speaker.say
        earnings = [
            progress["vp_by_source"]
            for side in self.sides
            for of_god in side.summary["progress"].values()
            for progress in filter(None, of_god.values())
        ]
        self.most_vp: float = max(sum(max(0, vp) for vp in one.values()) for one in earnings) or 1
        # The labels of those that gave any points.
        self.sources = {
            source: self._say(f"findings.source.{source}")
            for source in VP_SOURCES
            if any(one[source] for one in earnings)
        }

    def number(self, value: float) -> str:
        return format_decimal(value, "0.0", self._language)

    def percent(self, share: float) -> str:
        return percent(share, self._language)

    def earnings(self, progress: Data) -> dict[str, float]:
        return {source: progress["vp_by_source"][source] for source in self.sources}

    def verdict(self, side: Side) -> list[str]:
        """Whose wins clearly differ from the first content's, or else that nobody's do."""
        assert side.differences
        if side.differences["alike"] == self.games:
            return [self._say("findings.verdict.alike")]
        clear = [
            self._say(
                f"findings.verdict.{'more' if change['difference'] > 0 else 'less'}",
                god=god,
                before=self.percent(self.first.win_rate(god)),
                after=self.percent(side.win_rate(god)),
            )
            for god, change in side.differences["wins"].items()
            if is_clear(change)
        ]
        return clear or [self._say("findings.verdict.unclear")]

    def caveats(self, side: Side) -> list[str]:
        """What the verdict leaves open."""
        return list(filter(None, [self._doubt(side), self._seldom(side), self._untested(side)]))

    def games_needed(self) -> dict[str, str]:
        """By the size of a difference in percentage points, for the comparison that needs most."""
        tables = [(side.differences or side.summary)["games_needed"] for side in self.others]
        tables = tables or [self.first.summary["games_needed"]]
        return {points: self._roughly(max(one[points] for one in tables)) for points in tables[0]}

    def victories(self, side: Side, god: str) -> str:
        """The fifth ruin, like the winning score, gives the game to the most points."""
        wins, by_dial = side.summary["wins"][god], side.summary["wins_by_ending"][god]["dial"]
        key = "findings.victories.some" if wins else "findings.victories.none"
        return self._say(key, dial=by_dial, points=wins - by_dial)

    def pace(self, side: Side, god: str) -> str:
        """Whether the dial turns fast enough to win before the game ends."""
        pace = side.summary["progress"][god]["all"]["dial_pace"]
        if pace < LEAST_PACE:
            return self._say("findings.pace.still")
        return self._say(
            "findings.pace.turning",
            pace=self.number(pace),
            needed=self.number(side.summary["dial_lengths"][god] / pace),
            rounds=self.number(side.summary["mean_rounds"]),
        )

    def causes(self, side: Side, god: str) -> Iterator[str]:
        """What a god clearly gains or loses against the first content, on either way to victory."""
        if side.differences is None:
            return
        found = side.differences
        changes = found["vp_by_source"][god] | {"steps": found["dial_steps"][god]}
        for what, change in changes.items():
            least = LEAST_STEPS if what == "steps" else LEAST_VP
            if is_clear(change) and abs(change["difference"]) >= least:
                yield self._say(
                    f"findings.{'gain' if change['difference'] > 0 else 'loss'}.{what}",
                    amount=self.number(abs(change["difference"])),
                )

    def reconstructed_cards(self) -> list[str]:
        """Each with the share of games that it was used in under any content, the most first."""
        used: dict[str, tuple[int, str]] = {}
        for side in self.sides:
            for card, games in side.summary["rests_on"]["reconstructed_cards"].items():
                used[card] = max(used.get(card, (0, "")), (games, side.title(card)))
        ranked = sorted(used.values(), key=lambda one: (-one[0], one[1]))
        return [f"{title} ({self.percent(games / self.games)})" for games, title in ranked]

    def reconstructed_sheets(self) -> Iterator[str]:
        """The dials and followers that are reconstructed in any content."""
        rests_on = [side.summary["rests_on"] for side in self.sides]
        dials = {god for one in rests_on for god in one["reconstructed_dials"]}
        if dials:
            yield self._say("findings.dials", gods=[god for god in self.gods if god in dials])
        sheets = self.first.plan.content.gods
        followers = dict.fromkeys(
            sheets[follower["god"]].follower(follower["figure"]).title[self._language]
            for one in rests_on
            for follower in one["reconstructed_followers"]
        )
        if followers:
            yield self._say("findings.followers", followers=list(followers))

    def bots(self) -> Iterator[str]:
        """What each level of bot at the table is bad at, and how much better its seat can do."""
        seats = self.first.summary["seats"]
        for bot in dict.fromkeys(seats.values()):
            gods = [god for god in self.gods if seats[god] == bot]
            key = f"findings.bot.{bot}"
            yield self._say(key if self.first.speaker.has(key) else "findings.bot.own", gods=gods)
        rates = [
            self._say(
                "phrase.findings.room",
                god=god,
                normal=self.percent(weak["normal_wins"]),
                hard=self.percent(weak["hard_wins"]),
            )
            for god, weak in self.first.summary["rests_on"]["weak_bots"].items()
            if weak["bot"] == "normal"
        ]
        if rates:
            yield self._say("findings.room", rates=rates)

    def balance(self, side: Side) -> list[str]:
        """What the wins can and cannot show, if `hard` played every god."""
        if set(side.summary["seats"].values()) != {"hard"}:
            return []
        intervals = side.summary["win_intervals"]
        # Wins may be shared, and in some games nobody wins.
        even = sum(map(side.win_rate, self.gods)) / len(self.gods)
        uneven = {
            "more": [god for god in self.gods if intervals[god][0] > even],
            "less": [god for god in self.gods if intervals[god][1] < even],
        }
        found = [
            self._say(f"findings.balance.{way}", gods=gods) for way, gods in uneven.items() if gods
        ]
        return [
            self._say("findings.balance.shows"),
            *(found or [self._say("findings.balance.unclear")]),
            self._say("findings.balance.limits"),
        ]

    def _doubt(self, side: Side) -> str | None:
        """The largest difference in wins that may still be luck, and the games that it needs."""
        assert side.differences
        wins = side.differences["wins"]
        unsettled = [
            god
            for god, change in wins.items()
            if abs(change["difference"]) >= LEAST_RATE
            and change["games_needed"] > self.games
            and not is_clear(change)
        ]
        if not unsettled:
            return None
        god = max(unsettled, key=lambda god: abs(wins[god]["difference"]))
        return self._say(
            "findings.doubt",
            god=god,
            before=self.percent(self.first.win_rate(god)),
            after=self.percent(side.win_rate(god)),
            games=self._roughly(wins[god]["games_needed"]),
        )

    def _seldom(self, side: Side) -> str | None:
        """The changed cards that the bots hardly used, and about which the games say little."""
        assert side.differences
        cards = side.summary["cards"] | side.summary["upgrades"] | side.summary["old_world"]
        shares = {
            card: cards[card]["games"] / self.games
            for card in side.differences["changes"]
            if card in cards
        }
        seldom = [
            f"{side.title(card)} ({self.percent(share)})"
            for card, share in shares.items()
            if share < SELDOM
        ]
        return self._say("findings.seldom", cards=seldom) if seldom else None

    def _untested(self, side: Side) -> str | None:
        parts = [
            side.speaker.name(part) if part in GODS else side.speaker.title(part)
            for part in side.plan.changes_out_of_play(self.first.plan)
            if part in GODS or part in side.plan.content.every_card
        ]
        return self._say("findings.untested", parts=parts) if parts else None

    def _roughly(self, games: int) -> str:
        """To two figures, since it is an estimate."""
        return format_decimal(round(games, 2 - len(str(games))), locale=self._language)
