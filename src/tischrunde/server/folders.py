"""What the folders of scenarios, maps and characters have in common."""

import re
import unicodedata
from pathlib import Path

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def toml_files(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*")) if path.suffix.lower() == ".toml"]


def stem_for(name: str, kind: str) -> str:
    """A file's name without its ending, valid on every system."""
    spelled_out = unicodedata.normalize("NFC", name.casefold()).translate(_UMLAUTS)
    plain = unicodedata.normalize("NFKD", spelled_out).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", plain))[:80] or kind
    reserved_on_windows = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem)
    return f"{stem}-{kind}" if reserved_on_windows else stem


def write_whole(path: Path, text: str) -> None:
    """A full disk must not cost the file that is replaced."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(text.encode())
    unfinished.replace(path)
