"""Which rehearsals apply to a creature, by what its side knows of it."""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from tischrunde.bots.situation import Situation
from tischrunde.ctf.rehearsal.kit import FALLEN, Kit, Role, role_of, shapes_actions
from tischrunde.ctf.rehearsal.repertoire import Repertoire, repertoire
from tischrunde.ctf.rehearsal.scene import Scene
from tischrunde.ctf.rehearsal.trial import rehearse
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.plights import Plight
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.effects.own_effects import OwnEffect
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.magic.spell import SPELLS

_ROUNDS_AHEAD, _SCENES_AHEAD = 3, 8


def repertoire_of(situation: Situation) -> tuple[Repertoire, str]:
    """Also the creature that its effects are about, if there is one."""
    view, me, own = situation.view, situation.me, situation.own
    effects, marked = own.effects, ""
    if effects:
        kept = []
        for effect in effects:
            if shapes_actions(effect.kind):
                if effect.subject in view.figures or effect.subject in view.last_seen:
                    marked, effect = effect.subject, effect._replace(subject=FALLEN)
                kept.append(effect)
        effects = (*kept,)
    plights = _plights((*me.conditions,), effects) if me.conditions else ()
    return _repertoire(role_of(own.sheet), own.worn, (*own.weapons, *own.pack), (*me.gear,), effects, plights), marked


@lru_cache(1024)
def _plights(conditions: tuple[str, ...], effects: tuple[OwnEffect, ...]) -> tuple[str, ...]:
    own = {effect.kind for effect in effects}
    kinds = (KINDS[kind] for kind in conditions)
    return tuple(
        name
        for name, kind in zip(conditions, kinds, strict=True)
        if name not in own and kind.visible and (issubclass(kind, Plight) or "actions" in kind.hooks)
    )


@lru_cache(4096)
def _repertoire(
    role: Role,
    worn: tuple[str | None, str | None],
    belongings: tuple[str, ...],
    shown: tuple[str, ...],
    effects: tuple[OwnEffect, ...],
    plights: tuple[str, ...],
) -> Repertoire:
    attuned = tuple(sorted({item for item in shown if ITEMS[item].attunement}))
    return repertoire(Kit(role, worn, tuple(sorted(set(belongings))), attuned, effects, plights))


@lru_cache(1024)
def castings(known: Repertoire, levels: tuple[int, ...], upcast: bool) -> list[Scene]:
    """Each spell with the lowest of these slots that fits, and with the highest too if that adds dice at once."""
    scenes = []
    for scene in known.spells:
        assert isinstance(scene.action, Cast)
        spell = SPELLS[scene.action.spell]
        fit = [level for level in levels if level >= spell.level]
        for level in dict.fromkeys(
            fit[:1] + fit[-1:] * bool(upcast and spell.upcasts and spell.dice and not spell.lasting)
        ):
            scenes.append(replace(scene, action=replace(scene.action, slot=level)))
    return scenes


def warm_up(situation: Situation) -> None:
    """Rehearse a few spells while there is no enemy in sight, so that meeting one takes less long.

    It only fills caches, so it changes no answer.
    """
    if situation.view.round <= _ROUNDS_AHEAD and not situation.enemies:
        waiting = _unrehearsed(repertoire_of(situation)[0])
        with suppress(IndexError):
            for _ in range(_SCENES_AHEAD if waiting else 0):
                if (scene := waiting.popleft()) is None:
                    return
                rehearse(scene)


@lru_cache(1024)
def _unrehearsed(known: Repertoire) -> deque[Scene | None]:
    """It begins with a pause, since a creature's first decision has enough to rehearse."""
    sheet = known.kit.role.sheet
    levels = sorted({*range(1, len(sheet.slots) + 1), sheet.pact_slots[1]} - {0})
    return deque([None, *castings(known, tuple(levels), upcast=True)])
