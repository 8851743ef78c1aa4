"""How content names an effect and its numbers. `citow.cards` says which effect takes which."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from citow.content.ids import GodId, KindId, RegionId, TokenId

Where = Literal["anywhere", "adjacent", "populous", "warpstone", "vacant"]

Number = Annotated[int, Field(strict=True, ge=0, le=20)]
Positive = Annotated[int, Field(strict=True, ge=1, le=20)]
Flag = Annotated[bool, Field(strict=True)]


class Model(BaseModel):
    """Content never changes once loaded, and a misspelt key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class EffectSpec(Model):
    """All effects draw on one vocabulary of parameters, so that a word means one thing."""

    name: str

    amount: Positive | None = None
    bonus: Number | None = None
    limit: Positive | None = None
    threshold: Positive | None = None
    choose: Positive | None = None

    cost: Positive | None = None
    attack: Number | None = None
    defence: Positive | None = None
    domination: Number | None = None

    god: GodId | None = None
    figure: KindId | None = None
    figures: Annotated[tuple[KindId, ...], Field(min_length=1, max_length=3)] | None = None
    token: TokenId | None = None
    tokens: Annotated[tuple[TokenId, ...], Field(min_length=1, max_length=6)] | None = None
    near: TokenId | None = None
    into: TokenId | None = None
    regions: Annotated[tuple[RegionId, ...], Field(min_length=1, max_length=9)] | None = None
    or_regions: Annotated[tuple[RegionId, ...], Field(min_length=1, max_length=9)] | None = None
    where: Where | None = None

    optional: Flag | None = None
    needs_figure: Flag | None = None
    spare_own: Flag | None = None

    @property
    def parameters(self) -> dict[str, object]:
        """The parameters that were given, by name."""
        return self.model_dump(exclude={"name"}, exclude_none=True)
