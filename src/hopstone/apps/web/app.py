"""The routes, the page and the guards, put together."""

import contextlib
import mimetypes
from collections.abc import AsyncIterator
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from hopstone.api.collection import Collection
from hopstone.api.pages import html
from hopstone.apps.web import problems
from hopstone.apps.web.guards import Guard
from hopstone.apps.web.lanes import Lanes
from hopstone.apps.web.leaving import CancelOnLeaving
from hopstone.apps.web.routes import (
    citations,
    documents,
    dossiers,
    entities,
    facts,
    identity,
    queries,
    sparql,
    verifying,
)
from hopstone.apps.web.routes.common import Parts
from hopstone.apps.web.settings import Settings
from hopstone.apps.web.uploads import Uploads
from hopstone.rdf import PREFIXES

_STATIC = Path(__file__).parent / "static"


def create_app(settings: Settings) -> FastAPI:
    """The store is created if there is none, so that the page can fill it."""
    Collection(settings.store).close()

    @contextlib.asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[dict[str, Parts]]:
        with contextlib.closing(Lanes(settings.store)) as lanes, contextlib.closing(Uploads(settings.store)) as uploads:
            yield {"parts": Parts(settings, lanes, uploads)}

    app = FastAPI(
        title="Hopstone",
        version=version("hopstone"),
        description="Answers and connections from a collection of documents, each with the sentence that proves it.",
        lifespan=running,
        docs_url=None,  # both would load from a CDN
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},  # questions stay here
        responses={"default": {"model": problems.Problem, "description": "What went wrong."}},
        generate_unique_id_function=lambda route: route.name,
    )
    for subject in (queries, verifying, entities, facts, identity, dossiers, documents, citations, sparql):
        app.include_router(subject.router)
    _add_page(app)
    problems.install(app)
    app.add_middleware(CancelOnLeaving)
    app.add_middleware(Guard, settings=settings)
    return app


def _add_page(app: FastAPI) -> None:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and then no module loads

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/static/styles/results.css", include_in_schema=False)
    async def stylesheet() -> Response:
        return Response(html.stylesheet(), media_type="text/css")

    @app.get("/static/prefixes.json", include_in_schema=False)
    async def prefixes() -> dict[str, str]:
        return dict(PREFIXES)

    app.mount("/static", StaticFiles(directory=_STATIC))
