"""The choices that a table makes before it starts."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, StrictBool


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    cards: Literal["base", "morrslieb"] = "base"
    old_world: Literal["standard", "mixed", "realm-of-chaos"] = "standard"
    ruiners: Literal["phase", "round"] = "phase"
    exploding_sixes: StrictBool = True
    starting_warpstones: Literal[2, 3] = 3
