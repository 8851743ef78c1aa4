"""Making an edit, unless it would spoil the position."""

from functools import cache, partial

from citow.content import Content
from citow.content.ids import BASE_GODS
from citow.positions.edits import Answer, Draft, Edit, GoOn, Replay, TypeDie, new_seed
from citow.positions.hearing import hear
from citow.positions.model import Position
from citow.positions.playing import read_position
from citow.positions.setting_up import set_up
from citow.positions.writing import as_data
from citow.reading.mistakes import Mistake


def new_position() -> Position:
    return Position(gods=BASE_GODS, phases=("battle", "corruption"), seed=new_seed())


def mistake_in(position: Position, content: Content) -> Mistake | None:
    try:
        set_up(position, content)
    except Mistake as mistake:
        return mistake
    return None


def edited(position: Position, edit: Edit, content: Content, typed_dice: bool) -> Position:
    """Raises a Mistake rather than make a possible position impossible.

    One that is impossible already, as a file may be, takes any edit, so that it can be mended.
    """
    draft = Draft(as_data(position), content, cache(partial(hear, position, content, typed_dice)))
    edit.apply(draft)
    changed = read_position(as_data(read_position(draft.data, content)), content)
    if mistake_in(position, content):
        return changed
    set_up(changed, content)
    if isinstance(edit, TypeDie | Answer | Replay | GoOn) or not (changed.dice or changed.moves):
        return changed
    return _refitted(position, changed, content, typed_dice)


def _refitted(old: Position, new: Position, content: Content, typed_dice: bool) -> Position:
    """Dice and answers stay up to the first roll that changes, so none passes to another god."""
    before, after = hear(old, content, typed_dice), hear(new, content, typed_dice)
    kept = 0
    for at, roll in enumerate(before.rolls):
        if after.rolls[at : at + 1] != [roll]:
            new = new.model_copy(update={"dice": new.dice[:kept]})
            answered = hear(new, content, typed_dice=True).answered
            return new.model_copy(update={"moves": new.moves[:answered]})
        kept += len(roll.values)
    if before.wanted and (after.wanted is None or after.wanted.roll != before.wanted.roll):
        new = new.model_copy(update={"dice": new.dice[:kept]})
    return new if before.misfit else new.model_copy(update={"moves": new.moves[: after.answered]})
