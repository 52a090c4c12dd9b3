"""Names for generated places. A name's parts mean the same in both languages."""

from tischrunde.mapmaking.luck import Luck

_Parts = tuple[tuple[str, str], ...]

_TREES_AND_BEASTS: _Parts = (
    ("Alder", "Erlen"), ("Ash", "Eschen"), ("Birch", "Birken"), ("Oak", "Eichen"), ("Willow", "Weiden"),
    ("Hazel", "Hasel"), ("Elm", "Ulmen"), ("Fox", "Fuchs"), ("Lark", "Lerchen"), ("Otter", "Otter"),
    ("Mill", "Mühl"), ("Barley", "Gersten"), ("Rose", "Rosen"), ("Hart", "Hirsch"),
)  # fmt: skip
_SETTLEMENTS: _Parts = (
    ("brook", "bach"), ("ford", "furt"), ("field", "feld"), ("dale", "tal"), ("ham", "heim"), ("thorpe", "dorf"),
    ("bridge", "brück"), ("mead", "au"),
)  # fmt: skip
_GLOOM: _Parts = (
    ("Shadow", "Schatten"), ("Echo", "Echo"), ("Dragon", "Drachen"), ("Troll", "Troll"), ("Crystal", "Kristall"),
    ("Whisper", "Flüster"), ("Spider", "Spinnen"), ("Silver", "Silber"), ("Bone", "Knochen"), ("Thunder", "Donner"),
)  # fmt: skip
_HOLLOWS: _Parts = (
    (" Cave", "höhle"), (" Grotto", "grotte"), (" Chasm", "kluft"), (" Deep", "tiefe"), (" Maw", "schlund"),
    (" Halls", "hallen"),
)  # fmt: skip
_HERALDRY: _Parts = (
    ("Raven", "Raben"), ("Falcon", "Falken"), ("Wolf", "Wolfs"), ("Thorn", "Dornen"), ("Owl", "Eulen"),
    ("Storm", "Sturm"), ("Moon", "Mond"), ("Griffin", "Greifen"), ("Mist", "Nebel"), ("Star", "Sternen"),
)  # fmt: skip
_STRONGHOLDS: _Parts = (
    ("stone Ruins", "stein"), ("crag Ruins", "fels"), ("watch Ruins", "wacht"), ("hold Ruins", "burg"),
    ("crest Ruins", "kamm"),
)  # fmt: skip

_PATTERNS = {
    "village": ("", _TREES_AND_BEASTS, _SETTLEMENTS),
    "cavern": ("", _GLOOM, _HOLLOWS),
    "ruin": ("Ruine ", _HERALDRY, _STRONGHOLDS),
}


def make_name(luck: Luck, style: str) -> dict[str, str]:
    german_title, firsts, lasts = _PATTERNS[style]
    first, last = luck.pick(firsts), luck.pick(lasts)
    return {"en": first[0] + last[0], "de": german_title + first[1] + last[1]}
