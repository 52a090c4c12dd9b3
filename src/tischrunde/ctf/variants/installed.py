"""Takes in someone else's variant, and names it when it fails."""

from collections.abc import Callable
from typing import Any

from tischrunde.core.files import known
from tischrunde.core.plugins import PluginError, add_translations, cause_of
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.variants.base import Errand, Variant
from tischrunde.ctf.viewing.views import View

_RANGES = {"neutral_flags": range(21), "turns_to_hold": range(101)}


def installed_variant(name: str, found: object) -> Variant:
    if not (isinstance(found, type) and issubclass(found, Variant)):
        raise UserError(Text("A variant must be a subclass of tischrunde.Variant."))
    variant = found()
    if not all(isinstance(getattr(variant, key, None), Text) for key in ("label", "goal", "rule")):
        raise UserError(Text("A variant needs label, goal and rule, each as a Text."))
    for key, allowed in _RANGES.items():
        if not isinstance(number := getattr(variant, key), int) or number not in allowed:
            raise UserError(Text("{key} must be a whole number from 0 to {most}.", key=key, most=allowed[-1]))
    for text in (variant.label, variant.goal, variant.rule):
        _check_placeholders(text)
    add_translations(variant.translations)
    for key, hook in vars(Variant).items():
        if callable(hook) and not key.startswith("_"):
            setattr(variant, key, _answerable(name, getattr(variant, key), _CHECKS.get(key)))
    return variant


def _answerable(name: str, hook: Callable[..., object], check: Callable[..., object] | None) -> Callable[..., object]:
    """Its result is checked here, or a shipped bot or a page would stumble over it and get the blame."""

    def call(*arguments: object, **keywords: object) -> object:
        try:
            result = hook(*arguments, **keywords)
            return check(result, *arguments, **keywords) if check else result
        except PluginError:  # One hook has called another.
            raise
        except Exception as error:
            text = Text("The variant “{name}” has failed: {cause}", name=name, cause=cause_of(error))
            raise PluginError(text) from error

    return call


def _winner(team: object, contest: Contest) -> object:
    if team and not (isinstance(team, str) and team in contest.hqs):
        raise _unfit("winner", team, Text("None or the id of a team in this match"))
    return team


def _errands(errands: Any, view: View) -> list[Errand]:
    if not isinstance(errands, list) or not all(isinstance(errand, Errand) for errand in errands):
        raise _unfit("errands", errands, Text("a list of Errand objects"))
    checked = [Errand(known(errand.flag, view.flags), frozenset(errand.to), errand.hold) for errand in errands]
    for errand in checked:
        if not errand.to or not errand.to <= view.board.terrain.keys():
            raise _unfit("errands", errand, Text("errands to one or more squares of the map"))
    return checked


def _progress(lines: Any, view: View) -> list[tuple[str, Text]]:
    if not isinstance(lines, list) or not all(map(_is_line, lines)):
        raise _unfit("progress", lines, Text("a list of pairs, each of a team’s id and a Text"))
    for _, text in lines:
        _check_placeholders(text)
    return list(lines)  # The caller adds to it.


_CHECKS: dict[str, Callable[..., object]] = {"winner": _winner, "errands": _errands, "progress": _progress}


def _is_line(line: object) -> bool:
    return isinstance(line, tuple) and len(line) == 2 and isinstance(line[0], str) and isinstance(line[1], Text)


def _check_placeholders(text: Text) -> None:
    try:
        str(text)
    except KeyError as error:
        raise UserError(Text("“{text}” has no value for {name}.", text=text.template, name=error.args[0])) from None


def _unfit(hook: str, result: object, wanted: Text) -> UserError:
    shown = repr(result)
    found = shown if len(shown) <= 80 else f"{shown[:80]} …"
    return UserError(Text("{hook}() must give {wanted}, but gave {found}.", hook=hook, wanted=wanted, found=found))
