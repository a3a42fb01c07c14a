"""What the routes share: the server's parts, the parameters, and paging."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Query, Request
from pydantic import BaseModel

from hopstone.apps.web.lanes import Lanes
from hopstone.apps.web.settings import Settings
from hopstone.apps.web.uploads import Uploads
from hopstone.records.browsing import Page

_T = TypeVar("_T")
LARGEST = 2**31  # of any number that a caller gives


@dataclass(frozen=True)
class Parts:
    settings: Settings
    lanes: Lanes
    uploads: Uploads


async def _parts(request: Request) -> Parts:
    parts: Parts = request.state.parts
    return parts


Server = Annotated[Parts, Depends(_parts)]
Offset = Annotated[int, Query(ge=0, le=LARGEST, description="How many items to pass over.")]
Limit = Annotated[int, Query(ge=1, le=500, description="How many items to give at most.")]
Name = Annotated[str, Query(min_length=1, max_length=1000, description="A name, or an entity's id.")]
DocumentId = Annotated[str, Query(min_length=1, description="A document's id.")]


async def _scope(
    within: Annotated[list[str] | None, Query(description="Only these documents or folders.")] = None,
    after: Annotated[str | None, Query(max_length=100, description="Only what is dated then or later.")] = None,
    before: Annotated[str | None, Query(max_length=100, description="Only what is dated then or earlier.")] = None,
    author: Annotated[str | None, Query(max_length=1000, description="Only what this person wrote.")] = None,
) -> dict[str, Any]:
    return {"within": within, "after": after, "before": before, "author": author}


Scoped = Annotated[dict[str, Any], Depends(_scope)]  # as keywords for `Collection`


class Paged(BaseModel, Generic[_T]):
    """`next` is the offset of the next page, or null at the end. `total` is null where it cannot be known."""

    items: list[_T]
    total: int | None
    next: int | None
    note: str | None = None


def paged(page: Page[_T], offset: int) -> Paged[_T]:
    following = offset + len(page)
    return Paged(items=page, total=page.total, next=following if following < page.total else None, note=page.note)


def sliced(items: list[_T], offset: int, limit: int) -> Paged[_T]:
    return paged(Page(items[offset : offset + limit], len(items)), offset)
