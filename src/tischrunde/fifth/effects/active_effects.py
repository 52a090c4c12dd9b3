"""Which effects count on a creature now: its features, its items', and those that it bears."""

from __future__ import annotations

from functools import cache, lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, get_args

from tischrunde.fifth.effects.effect import KINDS, WATCHING, Effect, Hook
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.terms import Life

if TYPE_CHECKING:
    from tischrunde.fifth.creature import Creature

_lasting_trait = cache(Effect.of)
"""Features keep no state of their own, so all creatures share one object for each."""


Hooks = dict[Hook, tuple[Effect, ...]]
_NO_HOOKS: Hooks = dict.fromkeys(get_args(Hook), ())


def active_effects(me: Creature) -> tuple[Effect, ...]:
    borne = me.effects
    belongings = (*me.weapons, me.shield, me.armor, *me.pack, *me.budget.thrown)
    own = _own_effects(me.sheet.features, me.sheet.spells, belongings, (*me.attuned,))
    if not borne:
        return _with_conditions_kept(own, me.life is Life.UP)
    if suspended := {condition for effect in borne for condition in effect.suspends(me)}:
        borne = [effect for effect in borne if suspended.isdisjoint((effect.kind, *effect.conditions))]
    newest = {(effect.kind, id(effect) if effect.stacks else effect.subject): effect for effect in borne}
    return _with_conditions((*own, *newest.values()), me.life is Life.UP)


def _with_conditions(causes: tuple[Effect, ...], up: bool) -> tuple[Effect, ...]:
    active = [*causes] if up else [*causes, _lasting_trait("unconscious")]
    kinds = set(map(attrgetter("kind"), active))
    # The list grows while it is read, since a condition can bring others with it.
    for effect in active:
        for condition in effect.conditions:
            if condition not in kinds or condition in ("charmed", "frightened"):
                kinds.add(condition)
                active.append(
                    Effect.of(condition, source=effect.source) if effect.source else _lasting_trait(condition)
                )
    return tuple(active)


_with_conditions_kept = lru_cache(maxsize=512)(_with_conditions)


@lru_cache(maxsize=128)
def arranged(active: tuple[Effect, ...]) -> tuple[Hooks, bool, tuple[int, int]]:
    """The effects by hook, whether any of them watches others, and the light that they shed."""
    hooks: Hooks = _NO_HOOKS.copy()
    for effect in sorted(active, key=attrgetter("order")):
        for hook in effect.hooks:
            hooks[hook] += (effect,)
    glow = max((effect.glow for effect in active if not effect.area), default=(0, 0))
    return hooks, any(map(hooks.get, WATCHING)), glow


@lru_cache(maxsize=1024)
def _own_effects(
    features: tuple[str, ...], spells: tuple[str, ...], belongings: tuple[str | None, ...], attuned: tuple[str, ...]
) -> tuple[Effect, ...]:
    """Knowing a reaction spell is a trait too, which waits for the spell's moment."""
    reflexes = filter(KINDS.__contains__, (f"knows-{spell}" for spell in spells))
    items = (ITEMS[item] for item in dict.fromkeys(belongings) if item)
    working = (item for item in items if item.kind and (not item.attunement or item.id in attuned))
    traits = (_lasting_trait(kind) for kind in (*features, *reflexes))
    return (*traits, *(_lasting_trait(item.kind, subject=item.id) for item in working))
