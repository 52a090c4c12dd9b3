"""Figures in TOML, and behaviour as kinds of effect. Importing this package registers them all."""

from importlib import import_module
from pkgutil import walk_packages

import_module("tischrunde.fifth.magic.spell_behaviours")
for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
