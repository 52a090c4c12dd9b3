"""Takes in someone else's variant, and names it when it fails."""

from collections.abc import Callable

from tischrunde.core.files import known
from tischrunde.core.plugins import PluginError, cause_of
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.variants.base import Errand, Variant
from tischrunde.ctf.viewing.views import View


def installed_variant(name: str, found: object) -> Variant:
    if not (isinstance(found, type) and issubclass(found, Variant)):
        raise UserError(Text("A variant must be a subclass of tischrunde.Variant."))
    variant = found()
    if not all(isinstance(getattr(variant, key, None), Text) for key in ("label", "goal", "rule")):
        raise UserError(Text("A variant needs label, goal and rule, each as a Text."))
    find_winner, list_errands = variant.winner, variant.errands

    def winner(contest: Contest) -> str | None:
        if (team := find_winner(contest)) and team not in contest.hqs:
            raise UserError(Text("Its winner {winner} is not a team of this match.", winner=repr(team)[:80]))
        return team

    def errands(view: View) -> list[Errand]:
        """Checked here, or a shipped bot would stumble over them and get the blame."""
        return [Errand(known(one.flag, view.flags), frozenset(one.to), one.hold) for one in list_errands(view)]

    hooks = {key: getattr(variant, key) for key, hook in vars(Variant).items() if callable(hook) and key[0] != "_"}
    hooks.update(winner=winner, errands=errands)
    for key, hook in hooks.items():
        setattr(variant, key, _answerable(name, hook))
    return variant


def _answerable(name: str, hook: Callable[..., object]) -> Callable[..., object]:
    def call(*arguments: object, **keywords: object) -> object:
        try:
            return hook(*arguments, **keywords)
        except PluginError:  # One hook has called another.
            raise
        except Exception as error:
            text = Text("The variant “{name}” has failed: {cause}", name=name, cause=cause_of(error))
            raise PluginError(text) from error

    return call
