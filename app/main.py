"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from app.api import pages, routes
from app.container import open_container
from app.settings import Settings


def create_app(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with open_container(settings) as app.state.services:
            yield

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Viva", version=version("viva"), lifespan=lifespan, docs_url=None, redoc_url=None)
    routes.install_routes(app, settings)
    app.include_router(pages.router)
    return app
