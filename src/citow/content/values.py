"""The kinds of value that all content is made of, with their limits."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from citow.content.ids import KindId, RegionId, TokenId

Number = Annotated[int, Field(strict=True, ge=0, le=20)]
Positive = Annotated[int, Field(strict=True, ge=1, le=20)]
Power = Annotated[int, Field(strict=True, ge=0, le=12)]
Flag = Annotated[bool, Field(strict=True)]
Kinds = Annotated[tuple[KindId, ...], Field(min_length=1, max_length=3)]
Tokens = Annotated[tuple[TokenId, ...], Field(min_length=1, max_length=6)]
Regions = Annotated[tuple[RegionId, ...], Field(min_length=1, max_length=9)]

# A single table may stand for a list of one.
ONE_OR_MORE = BeforeValidator(lambda given: [given] if isinstance(given, dict) else given)


class Model(BaseModel):
    """Content never changes once loaded, and a misspelt key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True)
