"""What the models of published messages share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Seat = Annotated[str, Field(pattern="^[A-Z]$")]
Count = Annotated[int, Field(ge=0)]
CommandId = Annotated[str, Field(min_length=1, max_length=200)] | float


class Said(BaseModel):
    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True)


class Seated(Said):
    seat: Seat
    name: str
