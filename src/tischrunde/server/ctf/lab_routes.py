"""The lab's part of the preparation page, whose guard it shares. The page asks for news every second."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from tischrunde.core.files import MAX_FILE_BYTES
from tischrunde.core.seeds import chosen_seed
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.lab import Job
from tischrunde.lab.report import report
from tischrunde.server.ctf.drafts import present_draft, read_draft
from tischrunde.server.ctf.gallery import gallery_of
from tischrunde.server.ctf.lab_news import present_run
from tischrunde.server.ctf.lab_run import (
    MAX_MINUTES,
    RELOAD_SECONDS,
    UNWATCHED_SECONDS,
    CheckRun,
    Run,
    SearchRun,
    fingerprint_of,
)
from tischrunde.server.ctf.lab_runs import BusyError, Runs
from tischrunde.server.ctf.shelf import file_name
from tischrunde.server.rendering import PRIVATE
from tischrunde.server.web import json_response, language_of
from tischrunde.server.wishes import endpoint, read_wish

MAX_MATCHES = 5_000
_MEDIA_TYPES = {"html": "text/html", "json": "application/json", "csv": "text/csv"}
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; base-uri 'none'"


class _Wish(BaseModel):
    draft: dict[str, Any]
    matches: int
    seed: Annotated[int, Field(ge=0, le=2**53)] | None = None
    seconds: Annotated[int, Field(ge=1, le=60 * MAX_MINUTES)] | None = None
    """After so long it ends, with the matches that it has."""
    after: str | None = None
    """A run to whose matches it adds, if that is still kept and of the same scenario."""


def lab_routes() -> APIRouter:
    runs = Runs()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await run_in_threadpool(runs.close)

    router = APIRouter(prefix="/lab", lifespan=lifespan)

    def find(run_id: str) -> Run:
        if run := runs.get(run_id):
            return run
        raise UserError(Text("The server no longer has this run of the lab. Check the scenario again."))

    def start(request: Request, run: Run) -> Response:
        try:
            return _news(request, runs.start(run), 202)
        except BusyError as error:
            return json_response({"problem": language_of(request).say(error.text)}, 409)

    def check(request: Request, body: bytes) -> Response:
        return start(request, _check(request, read_wish(_Wish, body), runs))

    router.post("", name="prepare_lab")(endpoint(check, MAX_FILE_BYTES))

    @router.get("/{run_id}")
    def news(request: Request, run_id: str) -> Response:
        run = find(run_id)
        run.watch(UNWATCHED_SECONDS)
        return _news(request, run)

    @router.post("/{run_id}/search")
    def search(request: Request, run_id: str) -> Response:
        return start(request, SearchRun(find(run_id)))

    @router.post("/{run_id}/cancel")
    def cancel(request: Request, run_id: str) -> Response:
        runs.cancel(run := find(run_id))
        return _news(request, run)

    @router.post("/{run_id}/leave")
    def leave(run_id: str) -> Response:
        """A page that is only reloaded comes back in time."""
        find(run_id).watch(RELOAD_SECONDS)
        return Response(status_code=204)

    @router.get("/{run_id}/places")
    def places(request: Request, run_id: str) -> Response:
        draft = present_draft(find(run_id).job.scenario, gallery_of(request))
        return json_response({key: draft[key] for key in ("map", "npcs", "treasures")})

    @router.get("/{run_id}/report.{kind}")
    def show_report(request: Request, run_id: str, kind: str) -> Response:
        run = find(run_id)
        findings = run.findings if run.state == "done" or isinstance(run, SearchRun) else None
        if findings is None or kind not in _MEDIA_TYPES:
            raise HTTPException(404)
        name = f"{PurePath(file_name(findings.job.scenario)).stem}-report.{kind}"
        headers = {"Content-Security-Policy": _REPORT_POLICY, "Content-Disposition": f'inline; filename="{name}"'}
        return Response(report(findings, language_of(request), kind), 200, headers | PRIVATE, _MEDIA_TYPES[kind])

    return router


def _check(request: Request, wish: _Wish, runs: Runs) -> CheckRun:
    if not 1 <= wish.matches <= MAX_MATCHES:
        raise UserError(Text("The lab plays 1 to {most} matches.", most=MAX_MATCHES))
    scenario = Scenario.fitted(read_draft(wish.draft, gallery_of(request), language_of(request)))
    whole_sets = wish.matches + -wish.matches % len(scenario.teams)
    last = runs.get(wish.after or "")
    if last and last.state == "done" and (earlier := last.findings) and last.fingerprint == fingerprint_of(scenario):
        job = replace(earlier.job, scenario=scenario, matches=earlier.job.matches + whole_sets)
        return CheckRun(job, last, wish.seconds)
    return CheckRun(Job(scenario, whole_sets, chosen_seed(wish.seed)), seconds=wish.seconds)


def _news(request: Request, run: Run, status: int = 200) -> Response:
    return json_response(present_run(run, language_of(request)), status)
