"""The rules pages. Their Markdown sources are also the project's documentation of the rules."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from markdown_it import MarkdownIt
from markupsafe import Markup

from tischrunde.schips.lore import Lore
from tischrunde.server.web import language_of, render

_PACKAGE = Path(__file__).parent.parent
_PACKED = _PACKAGE / "words" / "rules"
_SOURCES = _PACKED if _PACKED.is_dir() else _PACKAGE.parent.parent / "docs" / "rules"
"""A wheel has a copy of the checkout's folder."""


@cache
def _page(name: str, code: str) -> Markup:
    source = (_SOURCES / f"{name}.{code}.md").read_text("utf-8")
    return Markup(MarkdownIt("js-default").render(source))


def rules_pages() -> APIRouter:
    router = APIRouter(prefix="/rules")

    @router.get("")
    def capture_the_flag(request: Request) -> Response:
        return render(request, "rules.html", rules=_page("capture-the-flag", language_of(request).code))

    @router.get("/schips")
    def schips(request: Request) -> Response:
        rules = _page("spezial-schips", language_of(request).code)
        return render(request, "schips-rules.html", rules=rules, lore=Lore({}, {}))

    return router
