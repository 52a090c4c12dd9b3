"""The recurring questions that a player can answer once and for all, with "always" or "never"."""

from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.effects.patterns import SpareDie
from tischrunde.fifth.magic.spell import SPELLS


def policies_of(contest: Contest, creature: Creature) -> dict[str, Text]:
    """By the key that `CreatureDecision.policy` gives. It goes by the creature's own team, so it tells of no other."""
    policies = {
        "opportunity-attack": Text("Make opportunity attacks"),
        "readied": Text("Use a readied attack on whoever triggers it"),
        "pass-flag": Text("Pick up flags in passing"),
    }
    if creature.is_pc:
        policies["inspiration"] = Text("Spend Inspiration")
    own = creature.own_sheet or creature.sheet
    met = filter(KINDS.__contains__, creature.last_used)  # What a monster has had it asked about.
    for kind in (*own.features, *(effect.kind for effect in creature.effects), *met):
        for asker in (kind, *KINDS[kind].conditions):
            if label := KINDS[asker].policy:
                policies[asker] = label
    for spell in map(SPELLS.__getitem__, (*own.spells, *(grant.spell for grant in creature.grants))):
        if spell.triggers:
            policies[spell.id] = Text("Cast {spell}", spell=spell.label)
    for kind in _effects_to_expect(contest, creature):
        if issubclass(KINDS[kind], SpareDie):
            policies[kind] = Text("Add the extra die: {source}", source=KINDS[kind].label)
    return policies


def _effects_to_expect(contest: Contest, creature: Creature) -> list[str]:
    """Those that it bears, and those that its team can give it."""
    kinds = [effect.kind for effect in creature.effects]
    for friend in (other for other in contest.creatures.values() if other.team == creature.team):
        sheet = friend.own_sheet or friend.sheet
        kinds += [lasting.effect for spell in sheet.spells if (lasting := SPELLS[spell].lasting)]
        if friend is not creature and "bardic-inspiration" in sheet.features:
            kinds.append("bardic-die")
    return kinds
