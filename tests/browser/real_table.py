"""People who play a game with the box, and enter it into the companion by touch.

The `normal` bot decides for each person, from the placeholder hand that the stored game has for
him. Dice and Old World cards come from a seed. After every entry the stored game must agree.
"""

import json
import random
from collections import Counter

from citow.bots import make_bot
from citow.content import builtin
from citow.content.ids import KINDS, REGIONS, TOKENS
from citow.engine import run
from citow.engine.chance import LOWEST_HIT, Chance
from citow.engine.constants import NOWHERE, TABLE
from citow.engine.save import load
from citow.engine.set_up import set_up_at_table, table_rules
from citow.engine.view import View
from citow.formats.positions.corrections import public_tables
from citow.server.pages.table.prompt import ON_THE_BOARD, step_of
from citow.server.tables import real_tables

FOUR_PEOPLE = dict.fromkeys(("khorne", "nurgle", "tzeentch", "slaanesh"), "human")
AT_REST = "#companion[aria-busy=false]"
SHOWN = "[data-step]:not([hidden])"
NUMBERS = ("vp", "counters", "peasants", "hand_size")
MOST_AT_A_TAP = 5


def begin(server, seats, seed, **options):
    """The link that the QR code would carry."""
    rules = table_rules(seats, options, builtin())
    game = set_up_at_table(rules, real_tables.bots_among(seats), seed)
    new = real_tables.begin(server.tables, seats, {}, game)
    return f"{server.url}/companion/{new.id}#{new.host}"


def settled(state):
    """What lies on the table. Which space a card has, and what is used up, nobody enters."""
    shown = public_tables(state)
    for region in REGIONS:
        shown[region]["cards"].sort()
        shown[region] |= {
            "card_spaces": None,
            "special": sorted(map(_traits, shown[region]["special"])),
        }
        for god in state.rules.god_ids:
            shown[region][god] |= {"used_upgrades": None, "placed": None}
            shown[god] |= {"used_upgrades": None, "discards": sorted(shown[god]["discards"])}
    return shown


def _traits(special):
    """A card's target needs no word of who controls it."""
    implied = {"controller"} if "target_of" in special else set()
    return special["god"], special["figure"], sorted(special.keys() - implied)


class People:
    def __init__(self, phone, store, seed, sets_board=False, look=lambda _kind: None):
        """`look` is told of each screen, before anything is tapped there."""
        self.phone, self.store, self.sets_board, self.look = phone, store, sets_board, look
        self.random, self.player = random.Random(seed), make_bot("normal", seed)
        self.id = phone["#companion"].get_attribute("data-game")
        self.taps = Counter()  # by the kind of step
        self.swipes = 0

    def stored(self):
        table = self.store.table(self.id)
        content = self.store.content(table.content_digest)
        return table, load(self.store.state(self.id, table.version), content)

    def play(self, rounds=None):
        """To the end, or through so many rounds. Gives the number of rounds played."""
        while True:
            self.phone.wait_for(f"{AT_REST} .step:not(.step-thinking)")
            table, state = self.stored()
            if table.bot_to_move:
                continue
            self.phone.wait_for(f'{AT_REST}[data-version="{table.version}"]')
            self.kind = self.phone[".step"].get_attribute("data-kind")
            self.look(self.kind)
            if state.result or (rounds and state.round > rounds):
                return state.round - (not state.result)
            if self.kind == "instruction":
                self.tap("[data-done]")
            elif self.kind == "turn" and self.sets_board:
                self.set_board(state)
            else:
                self.enter(state, self.next_move(state))
            self.phone.wait_for(f'#companion:not([data-version="{table.version}"])')
            if self.kind != "instruction":
                content = state.rules.content
                entered = load(self.store.state(self.id, table.version + 1), content)
                assert settled(entered) == settled(state), (state.round, self.kind)

    def tap(self, selector):
        self.phone.press(self.phone[selector].first)
        self.taps[self.kind] += 1

    def next_move(self, state):
        if run.to_move(state) != TABLE:
            return self.decide(state)
        asked = View.of(state, None).prompt
        if asked.kind != "tell-dice":
            return self.random.choice(state.moves[:-1])
        faces = [self.random.randint(1, 6) for _ in range(asked.amount)]
        for face in faces:
            faces += [self.random.randint(1, 6)] * (face == 6)
        hits = f"hits {sum(face >= LOWEST_HIT for face in faces)}"
        return run.find_move(state, hits) or run.find_move(
            state, f"{hits} with {faces.count(4)} fours"
        )

    def decide(self, state):
        holding = state.copy()
        holding.held = 0
        holding.moves = tuple(run.moves(holding))
        return run.find_move(state, self.player.choose(View.of(holding, run.to_move(state))).text)

    def enter(self, state, move):
        if move.verb == "summon" and move.origin != NOWHERE:
            self.tap(f'{SHOWN} [data-next="{ON_THE_BOARD}"]')
            self.look("which-figure")
        if move.verb in ("summon", "play"):
            self.tap(f'{SHOWN} [data-next="{step_of(move)}"]')
            self.look(f"where-to-{move.verb}")
        elif "four" in move.text and move.verb == "hits":
            self.tap(f'{SHOWN} [data-next="{move.number}"]')
        self.tap(f'[data-move="{move.text}"]:visible')
        run.play(state, move)

    def set_board(self, state):
        """The summoning is played out unseen, and the board is entered region by region."""
        was, told = public_tables(state), state.chance
        state.chance = Chance(told.key, told.used)
        while run.until(state, run.BATTLE_PHASE) == run.CHOICE:
            run.answer(state, self.decide(state))
        now, gods = public_tables(state), state.rules.god_ids
        self.kind = "board"
        self.tap('[data-correct="summoned"]')
        for region in REGIONS:
            if taps := list(_taps_in(region, was[region], now[region], gods)):
                self._swipe_to(region)
                for selector in taps:
                    self._edit(f'[data-page="{region}"] {selector}')
                self.look("board")
        self._set_specials(was, now)
        self._set_sheets(was, now, gods)
        self.tap("[data-save]")
        state.chance, state.power = told, [0] * len(state.power)
        run.advance(state)

    def _edit(self, selector):
        self.tap(selector)
        self.phone.wait_for(AT_REST)

    def _swipe_to(self, region):
        self.swipes += abs(
            self.phone["#pages"].evaluate(
                """(pages, to) => {
                    const from = Math.round(pages.scrollLeft / pages.clientWidth);
                    pages.scrollTo({ left: to * pages.clientWidth, behavior: "instant" });
                    return to - from;
                }""",
                REGIONS.index(region),
            )
        )

    def _choose(self, menu, is_wanted):
        """A menu takes one tap to open and one to choose."""
        field = self.phone[f'select[id="{menu}"]']
        values = field.evaluate("(menu) => [...menu.options].slice(1).map((one) => one.value)")
        wanted = [value for value in values if is_wanted(json.loads(value))]
        assert wanted, (menu, values)
        field.select_option(wanted[0])
        self.taps[self.kind] += 2
        self.phone.wait_for(AT_REST)

    def _open(self, pane):
        tab = f"""[data-place*='"{pane}"']"""
        if self.phone[tab].get_attribute("aria-pressed") != "true":
            self._edit(tab)
            self.look(f"pane-{pane}")

    def _set_specials(self, was, now):
        for region in REGIONS:
            for key in ("special", "captives"):
                for one in [one for one in now[region][key] if one not in was[region][key]]:
                    self._open("board")
                    if self.phone[f'[data-show="{region}"][aria-pressed=false]'].count():
                        self._edit(f'[data-show="{region}"]')
                    wanted = _traits(one)
                    self._choose(f"{region}.{key}", lambda it, wanted=wanted: _traits(it) == wanted)

    def _set_sheets(self, was, now, gods):
        for god in gods:
            laid = sum(
                (Counter(now[region]["cards"]) - Counter(was[region]["cards"]))[card]
                for region in REGIONS
                for card, printed in builtin().cards.items()
                if printed.god == god
            )
            expected = was[god] | {"hand_size": max(0, was[god]["hand_size"] - laid)}
            for key in NUMBERS:
                for selector in _counting(f"{god}.{key}", expected[key], now[god][key]):
                    self._open("gods")
                    self._edit(selector)
            for key in ("discards", "stored"):
                for card in (Counter(now[god][key]) - Counter(was[god][key])).elements():
                    self._open("gods")
                    if self.phone[f".ref-sheet.god-{god} details:not([open])"].count():
                        self.tap(f".ref-sheet.god-{god} summary")
                    self._choose(f"{god}.{key}", card.__eq__)


def _taps_in(region, was, now, gods):
    gone = Counter(was["cards"]) - Counter(now["cards"])
    for at, card in reversed(list(enumerate(was["cards"]))):
        if gone[card]:
            gone[card] -= 1
            yield f".lying .chip >> nth={at}"
    for card in (Counter(now["cards"]) - Counter(was["cards"])).elements():
        yield f'[data-lays="{card}"]'
    for god in gods:
        if (cultists := now[god]["cultist"]) != was[god]["cultist"]:
            buttons = f'[data-path="{region}.{god}.cultist"] button >> nth='
            if MOST_AT_A_TAP <= was[god]["cultist"] < cultists:
                yield from [f"{buttons}-1"] * (cultists - was[god]["cultist"])
            else:
                if was[god]["cultist"] > cultists >= MOST_AT_A_TAP:
                    yield f"{buttons}0"
                yield f"{buttons}{min(cultists, MOST_AT_A_TAP)}"
                yield from [f"{buttons}-1"] * (cultists - MOST_AT_A_TAP)
        for key in (*KINDS[1:], "corruption"):
            yield from _counting(f"{region}.{god}.{key}", was[god][key], now[god][key])
    for token in TOKENS:
        yield from _counting(f"{region}.{token}", was[token], now[token])


def _counting(path, was, now):
    return [f'[data-path="{path}"] .ref-{"more" if now > was else "fewer"}'] * abs(now - was)
