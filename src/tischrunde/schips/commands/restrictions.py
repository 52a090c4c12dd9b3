"""When a Schip may be used, on whom and for what price, and what its user must be warned of."""

from tischrunde.core.text import Percent, Text
from tischrunde.schips.commands.base import unable
from tischrunde.schips.effects.base import ELSEWHERE, Sharing
from tischrunde.schips.effects.lasting import Cure
from tischrunde.schips.effects.sharing_fate import Give
from tischrunde.schips.hero import Hero
from tischrunde.schips.lore import Entity, Lore, Use
from tischrunde.schips.regeneration import death_chance, morning_after
from tischrunde.schips.rolls import Camp, NightRoll
from tischrunde.schips.state import State
from tischrunde.schips.terms import CONDITIONS


def is_encore(hero: Hero, use: Use) -> bool:
    return hero.roll is not None and hero.roll.encore == use.id


def costs_of(lore: Lore, hero: Hero, use: Use) -> tuple[int, ...]:
    if is_encore(hero, use):
        return (0,)
    levelled = use.id in hero.sheet.abilities and lore.abilities[use.id].levelled
    return tuple(cost for cost in use.costs if not levelled or cost <= hero.sheet.abilities[use.id])


def use_refusal(state: State, lore: Lore, hero: Hero, use: Use) -> Text | None:
    """Why the hero cannot make this use now, however it is paid and aimed."""
    effect, free = use.effect, is_encore(hero, use)
    if refusal := unable(hero):
        return refusal
    if not (use.regular or use.entity or use.id in hero.sheet.abilities):
        return Text("{name} does not have this fate ability.", name=hero.name)
    if hero.blocked and not free:
        return Text("A Schip was blocked: none can be used in this situation.")
    if hero.deal:
        return Text("First take the Schips for this adventure.")
    if refusal := (use.entity and lore.unusable(hero, use.entity)) or effect.untimely(state):
        return refusal
    if effect.on == "other":
        return None
    # With nothing to cure, shedding Zustände is still worth a Schip.
    relieves = isinstance(effect, Cure) and use.entity and sheddable(lore.entities[use.entity], hero)
    if not relieves and (refusal := target_refusal(state, lore, hero, use)):
        return refusal
    limited = not free and not any(lore.abilities[ability].lifts_limit for ability in hero.sheet.abilities)
    return (
        Text("Only one Schip use is allowed for each check.") if limited and effect.takes_a_used_check(hero) else None
    )


def target_refusal(state: State, lore: Lore, target: Hero, use: Use) -> Text | None:
    effect = use.effect
    if isinstance(effect, Give) and effect.on == "self" and (refusal := lore.makel_refusal(target, effect.schip)):
        return refusal
    return effect.refusal(state, target, use.id)


def aims(state: State, lore: Lore, hero: Hero, use: Use) -> list[tuple[str, tuple[int, ...]]]:
    """Each target, with each choice of its dice. The hero's own self is the empty target."""
    if use.effect.on == "self":
        return [("", dice) for dice in use.effect.dice_choices(hero)]
    others = [other for other in state.companions(hero) if target_refusal(state, lore, other, use) is None]
    npcs = [fighter.id for fighter in state.order() if fighter.id not in state.heroes]
    heroes = [(other.id, dice) for other in others for dice in use.effect.dice_choices(other)]
    return [*heroes, *((target, ()) for target in (*npcs, ELSEWHERE))]


def sheddable(entity: Entity, hero: Hero) -> dict[str, int]:
    """The most levels of each Zustand that the entity's own use could take."""
    if entity.sheds:
        return {key: level for key, level in hero.conditions.items() if key == entity.sheds and level}
    return {key: lost for key, level in hero.conditions.items() if (lost := min(level, entity.sheds_any))}


def shedding(lore: Lore, hero: Hero, use: Use) -> Sharing | None:
    """The levels of Zustände that the player may choose to lose, if there is a choice."""
    entity = lore.entities.get(use.entity or "")
    total = entity.sheds_any if entity and not entity.sheds else 0
    if not total or len(hero.conditions) < 2 or sum(hero.conditions.values()) <= total:
        return None
    return Sharing(total, {key: (CONDITIONS[key], level) for key, level in hero.conditions.items()})


def payment_refusal(lore: Lore, hero: Hero, use: Use, pay: tuple[str, ...]) -> Text | None:
    costs = costs_of(lore, hero, use)
    if len(pay) not in costs:
        return Text("The cost in Schips is {costs}.", costs=list(costs) or 0)
    if any(pay.count(kind) > hero.purse.count(kind) for kind in pay):
        return Text("{name} does not hold these Schips.", name=hero.name)
    for kind in pay:
        if refusal := lore.unusable(hero, kind):
            return refusal
    if pay and use.entity and pay[0] != use.entity:
        return Text("Only this Schip pays for it: {schip}.", schip=lore.schip_name(use.entity))
    if pay and pay[0] not in lore.entities and any(kind in lore.entities for kind in pay):
        return Text("If a special Schip is among them, the main Schip must be a special one.")
    return None


def after_demon_die(hero: Hero) -> Hero:
    return hero.model_copy(update={"penalty": hero.penalty + 1})


def demon_warning(hero: Hero) -> Text | None:
    """If one more archdemon's die would let the next regeneration phase kill."""
    burdened = after_demon_die(hero)
    if not morning_after(burdened, Camp(surroundings="terrible"), dict.fromkeys(hero.energies, 1)).dies:
        return None
    camp = hero.roll.camp if isinstance(hero.roll, NightRoll) else hero.camp or Camp()
    if not (chance := death_chance(burdened, camp)):
        return Text(
            "This raises the regeneration penalty to {penalty}, and a night in terrible surroundings can kill {name}.",
            penalty=burdened.penalty,
            name=hero.name,
        )
    return Text(
        "This raises the regeneration penalty to {penalty}, and that can kill {name}: with a chance of {chance} in the "
        "next night’s camp, and for certain in terrible surroundings.",
        penalty=burdened.penalty,
        name=hero.name,
        chance=Percent(chance),
    )
