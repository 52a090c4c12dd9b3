"""The pictures of the maps that browsers have lately been shown."""

import threading

from tischrunde.ctf.scenarios.map_picture import Picture

MOST_SHOWN_BYTES = 100_000_000

_shown: dict[str, Picture] = {}
"""The latest last. A name stands for one content, so all servers of a process can share this."""
_lock = threading.Lock()


def show(picture: Picture) -> str:
    """The name under which a browser can now fetch it."""
    with _lock:
        _shown.pop(picture.name, None)
        _shown[picture.name] = picture
        while sum(len(each.content) for each in _shown.values()) > MOST_SHOWN_BYTES:
            del _shown[next(iter(_shown))]
    return picture.name


def shown_as(name: str) -> Picture | None:
    return _shown.get(name)
