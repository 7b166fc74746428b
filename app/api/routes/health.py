"""Routes for load balancers and Prometheus."""

import asyncio
import os
import secrets

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest, multiprocess

from app.auth.dependencies import AppContainer, Owner
from db import key_value
from services.errors import UnavailableError

router = APIRouter(tags=["health"])

READINESS_TIMEOUT_SECONDS = 3
_PROBE_KEY = "readiness-probe"


@router.get("/healthz")
async def check_liveness() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz")
async def check_readiness(container: AppContainer) -> dict[str, str]:
    if container.gateway.draining:
        raise UnavailableError("This server is shutting down.", code="DRAINING")
    try:
        async with asyncio.timeout(READINESS_TIMEOUT_SECONDS):
            await key_value.get_value(container.engine, _PROBE_KEY)
            # This route is open, so it writes only to learn whether a failed heartbeat would now succeed.
            if not container.gateway.is_storage_writable:
                await key_value.set_value(container.engine, _PROBE_KEY, secrets.token_hex())
    except TimeoutError:
        raise UnavailableError("The database does not answer.", code="DATABASE_UNAVAILABLE") from None
    return {"status": "ok"}


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def get_metrics(_: Owner) -> Response:
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # any worker may receive the request, so aggregate all of them
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
