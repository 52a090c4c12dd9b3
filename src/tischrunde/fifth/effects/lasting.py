"""Starting, ending and timing effects, and concentration on them."""

from tischrunde.core.decision import Flow
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Edge, Effect, Happening
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.state import Dropped
from tischrunde.grid.squares import Square


def add_effect(fight: Fight, creature: Creature, effect: Effect) -> None:
    shields = fight.watchers.get("shielding", ())
    if creature.immune_to(effect.kind) or any(ward.shielding(fight, by, creature, effect) for by, ward in shields):
        fight.tell("unaffected", target=creature)
        return
    if effect.edge == "end" and effect.turns is not None and effect.clock == fight.state.active:
        effect.turns += 1  # The end of the running turn is not the end of the next one.
    _tell_effect(fight, "effect", creature, effect)
    was_able, was_conscious = creature.able, creature.conscious
    creature.effects.append(effect)
    fight.changed(creature)
    effect.began(fight, creature)
    collapse(fight, creature, was_able, was_conscious)


def end_effect(fight: Fight, creature: Creature, effect: Effect, **facts: object) -> None:
    """The `facts` go to the log, if the effect is a visible one."""
    if effect not in creature.effects:
        return
    creature.effects.remove(effect)
    fight.changed(creature)
    _tell_effect(fight, "effect-ended", creature, effect, **facts)
    effect.ended(fight, creature)
    if effect.concentration and effect.source:
        settle_concentration(fight, fight.creatures[effect.source])


def end_all(fight: Fight, creature: Creature, kind: str) -> None:
    """Also the older ones that the newest of a kind keeps from counting, which would otherwise take its place."""
    while effect := creature.effect(kind):
        end_effect(fight, creature, effect)


def end_lapsed(fight: Fight, creature: Creature) -> None:
    for effect in creature.hooks["lapsed"]:
        if effect.stacks and effect.lapsed(creature):
            end_effect(fight, creature, effect)
        elif effect.lapsed(creature):
            end_all(fight, creature, effect.kind)


def knock_prone(fight: Fight, creature: Creature) -> None:
    if creature.effect("prone") is None:
        add_effect(fight, creature, Effect.of("prone"))


def collapse(fight: Fight, creature: Creature, was_able: bool, was_conscious: bool) -> None:
    """What follows at once from a new condition, above all from having become incapacitated or unconscious."""
    if was_able and not creature.able:
        end_concentration(fight, creature)
        let_go(fight, creature)
    if was_conscious and not creature.conscious:
        drop_weapons(fight, creature)
        if creature.effect("prone") is None:
            creature.effects.append(Effect.of("prone"))
            fight.changed(creature)
    end_lapsed(fight, creature)


def let_go(fight: Fight, creature: Creature, forced: bool = True) -> None:
    for other in fight.everyone:
        for effect in (
            [e for e in other.effects if e.kind == "grappled" and e.source == creature.id] if other.effects else ()
        ):
            end_effect(fight, other, effect)
    for effect in creature.hooks["let_go"]:
        effect.let_go(fight, creature, forced)


def drop_weapons(fight: Fight, creature: Creature) -> None:
    for weapon in list(creature.weapons):
        drop_weapon(fight, creature, weapon, creature.square)


def drop_weapon(fight: Fight, creature: Creature, weapon: str, square: Square) -> None:
    fight.state.dropped.append(Dropped(weapon, square, creature.pass_on_charges(weapon)))
    creature.weapons.remove(weapon)
    handled(fight, creature, weapon)


def handled(fight: Fight, creature: Creature, item: str) -> None:
    """Call when an item has come into a hand or left it, since its magic may depend on that."""
    if ITEMS[item].kind:
        fight.changed(creature)
        end_lapsed(fight, creature)


def end_concentration(fight: Fight, caster: Creature) -> None:
    if caster.concentration is not None:
        fight.tell_only([caster.side], "concentration-ended", actor=caster.id, spell=caster.concentration)
        caster.concentration = None
        for creature, effect in _sustained_by(fight, caster):
            end_effect(fight, creature, effect)


def settle_concentration(fight: Fight, caster: Creature) -> None:
    """Concentration is over once nothing is left of the spell."""
    if not _sustained_by(fight, caster):
        caster.concentration = None


def run_clocks(fight: Fight, clock: Creature, edge: Edge) -> None:
    running = []
    for creature in fight.everyone:
        if creature.effects:
            for effect in creature.effects:
                if effect.clock == clock.id and effect.edge == edge:
                    running.append((creature, effect))
    for creature, effect in running:
        if effect.turns is not None:
            effect.turns -= 1
            if effect.turns <= 0:
                end_effect(fight, creature, effect)


def announce(fight: Fight, happening: Happening, actor: Creature) -> Flow[None]:
    """Let zones and readied actions respond to something."""
    for creature, effect in fight.witnesses:
        if effect in creature.hooks["witness"]:
            yield from effect.witness(fight, creature, happening, actor)


def _sustained_by(fight: Fight, caster: Creature) -> list[tuple[Creature, Effect]]:
    return [(c, e) for c in fight.creatures.values() for e in c.effects if e.concentration and e.source == caster.id]


def _tell_effect(fight: Fight, kind: str, creature: Creature, effect: Effect, **facts: object) -> None:
    if effect.quiet:
        return
    if effect.area:
        area = 0 if effect.lends_sight else fight.board.mask(effect.area)
        teams = [team for team in fight.members if team == creature.side or fight.lines[team] & area]
        teams = [team for team in teams if not effect.disguised or team in (creature.side, *effect.notes)]
        fight.tell_only(teams, f"zone-{kind}", effect=effect.kind)
    elif effect.visible:
        fight.tell(kind, None, creature, secret=None, effect=effect.kind, **facts)
    else:
        maker = fight.creatures[effect.source].side if effect.source else creature.side
        teams = [
            t for t in fight.members if t in (creature.side, maker) and creature.id in fight.state.minds[t].perceived
        ]
        fight.tell_only(teams, kind, target=creature.id, effect=effect.kind)
