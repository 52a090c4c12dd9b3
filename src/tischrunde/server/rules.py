"""The rules page. Its Markdown sources are also the project's documentation of the rules."""

from functools import cache
from importlib.resources import files

from fastapi import APIRouter, Request, Response
from markdown_it import MarkdownIt
from markupsafe import Markup

from tischrunde.server.pages import render
from tischrunde.server.visitors import language_of


@cache
def _rules(code: str) -> Markup:
    source = (files("tischrunde.words") / f"rules.{code}.md").read_text("utf-8")
    return Markup(MarkdownIt("js-default").render(source))


def rules_page() -> APIRouter:
    router = APIRouter()

    @router.get("/rules")
    def rules(request: Request) -> Response:
        return render(request, "rules.html", rules=_rules(language_of(request).code))

    return router
