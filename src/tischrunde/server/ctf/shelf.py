"""The scenarios that a server offers: the shipped ones, and those in its data folder."""

from pathlib import Path

from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.library import load_draft, shipped
from tischrunde.ctf.scenarios.writing import to_toml
from tischrunde.server.folders import stem_for, toml_files, write_whole

MOST_SAVED = 100


class NameTakenError(UserError):
    """A different scenario is saved under the same file name."""


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def files(self) -> dict[str, Path]:
        """The example comes first, then the host's own."""
        included = shipped("scenarios")
        own = {f"own/{path.name}": path for path in toml_files(self._folder)}
        return {"example": included["example"], **own, **included}

    def save(self, draft: Draft, *, replace: bool) -> Path:
        wanted, own = file_name(draft), toml_files(self._folder)
        path = next((path for path in own if path.name.casefold() == wanted), self._folder / wanted)
        if path in own and _holds(path, draft):
            return path
        if path in own and not replace:
            raise NameTakenError(Text("A different scenario is already saved as {file}.", file=path.name))
        if path not in own and len(own) >= MOST_SAVED:
            raise UserError(Text("The folder already holds {count} scenarios. Remove some first.", count=len(own)))
        try:
            write_whole(path, to_toml(draft))
        except OSError as error:
            raise UserError(Text("The scenario cannot be saved ({cause}).", cause=error.strerror)) from None
        return path


def file_name(draft: Draft) -> str:
    return f"{stem_for(draft.name.en, 'scenario')}.toml"


def _holds(path: Path, draft: Draft) -> bool:
    try:
        return load_draft(path) == draft
    except UserError:
        return False
