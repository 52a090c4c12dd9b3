"""What a request says about who sent it."""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from tischrunde.words.language import LANGUAGES, Language, language

LANGUAGE_COOKIE = "tischrunde-language"
OWNER_COOKIE = "tischrunde-owner"


def language_of(request: HTTPConnection) -> Language:
    accepted = (entry.strip()[:2].lower() for entry in request.headers.get("accept-language", "").split(","))
    wishes = (request.query_params.get("lang"), request.cookies.get(LANGUAGE_COOKIE), *accepted)
    return language(next((wish for wish in wishes if wish and wish in LANGUAGES), "en"))


def same_origin(request: HTTPConnection) -> bool:
    """Keeps other sites' pages from acting at a table. Programs send no Origin."""
    origin = request.headers.get("origin")
    return origin is None or urlsplit(origin).netloc == request.headers.get("host")
