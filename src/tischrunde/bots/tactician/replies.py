"""Answers to reactions, and to the questions that come up in the middle of a rule."""

from collections.abc import Mapping
from dataclasses import replace

from tischrunde.bots.reflexes import when_triggered
from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician.appraiser import Appraiser
from tischrunde.bots.tactician.knowledge import repertoire_of
from tischrunde.bots.tactician.menu import price_of
from tischrunde.bots.tactician.worth import harm_worth, worth_of_hit
from tischrunde.core.decision import Answer
from tischrunde.core.dice import Formula
from tischrunde.ctf.rehearsal.bearing import bearing
from tischrunde.ctf.rehearsal.deeds import Deed
from tischrunde.ctf.rehearsal.scene import Scene
from tischrunde.ctf.rehearsal.stage import USUAL_AC
from tischrunde.ctf.rehearsal.trial import rehearse
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.decisions import ActionDecision, Pass
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.effects.patterns import SpareDie
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.prompts import Choose, CreatureDecision, Prompt
from tischrunde.grid.squares import Square, feet_between


def reply(situation: Situation, decision: CreatureDecision, weights: Mapping[str, float] | None = None) -> Answer:
    """Where nothing speaks against it, the first option, which by the rules of content takes the chance."""
    weights = weights or {}
    if decision.topic == "readied":
        return when_triggered(decision)
    if isinstance(decision, ActionDecision):
        return _react(situation, decision, weights)
    assert isinstance(decision, Prompt)
    if decision.squares:
        return Choose(square=max(decision.squares, key=lambda square: _among_enemies(situation, square)))
    if decision.policy and not _would_help(decision):
        return decision.never()
    enemies = [enemy.id for enemy in situation.enemies if enemy.id in decision.options]
    if enemies:
        return Choose(max(enemies, key=lambda enemy: weights.get(enemy, 1)))
    return (decision.policy and _on_attack(situation, decision, weights)) or Choose(next(iter(decision.options)))


def _among_enemies(situation: Situation, square: Square) -> int:
    friends = (situation.me, *(other for other in situation.others if other.side == situation.me.side))
    to_enemy = min((feet_between(square, enemy.square) for enemy in situation.enemies), default=0)
    return min(20, *(feet_between(square, friend.square) for friend in friends)) * 2 - to_enemy


def _react(situation: Situation, decision: ActionDecision, weights: Mapping[str, float]) -> Answer:
    """The most damaging of the attacks on offer."""
    known, _ = repertoire_of(situation)
    damage = {}
    for scene in known.scenes:
        if type(scene.action) is Attack and not scene.after and (deed := rehearse(scene)) and deed.harm:
            damage[scene.action.weapon] = deed.harm.damage + deed.harm.beset
    attacks = [one for one in decision.templates() if isinstance(one, Attack) and weights.get(one.target, 1)]
    for attack in sorted(attacks, key=lambda attack: -damage.get(attack.weapon, 0)):
        if decision.refusal(attack) is None:
            return attack
    others = (one for one in decision.templates() if not isinstance(one, Attack))
    return next((one for one in others if decision.refusal(one) is None), Pass())


def _would_help(prompt: Prompt) -> bool:
    """By the figures that the question names."""
    told, policy = prompt.question.values, prompt.policy or ""
    total, ac, die, level = (told.get(key) for key in ("total", "ac", "die", "level"))
    if prompt.topic == "reaction-spell":
        spell = SPELLS[policy]
        if isinstance(total, int) and isinstance(ac, int) and spell.lasting:
            return total < ac + bearing(spell.lasting.effect).ac
        return not isinstance(level, int) or level >= spell.level - 1
    if isinstance(total, int) and isinstance(die, Formula) and issubclass(KINDS.get(policy, object), SpareDie):
        return USUAL_AC - die.sides < total <= USUAL_AC
    return True


def _on_attack(situation: Situation, prompt: Prompt, weights: Mapping[str, float]) -> Answer | None:
    """For a chance that came up in the rehearsal of an attack: the option that adds most, net of its price."""
    own, policy = situation.own, prompt.policy or ""
    asking = _asking(situation, policy)
    if asking is None:
        return None
    scene, plain = asking
    appraiser = Appraiser(situation, weights, 0)
    foes = [foe for foe in appraiser.foes if foe.feet <= (plain.reach or plain.long_feet)]
    if not foes:
        return None
    chief = max(foes, key=lambda foe: foe.weight)
    guess, weight = chief.guess, chief.weight
    stock = dict(own.resources)

    def worth(deed: Deed | None) -> float:
        if deed is None or deed.harm is None or plain.harm is None:
            return 0
        if deed.harm.edge != plain.harm.edge:  # Then it is asked before the roll.
            gain = harm_worth(deed.harm, guess, appraiser.allies, guess.struck, times=deed.attacks)
        else:
            gain = worth_of_hit(deed.harm, guess, appraiser.allies)
        return gain * weight - price_of(deed, stock, own.sheet)

    *chances, _ = prompt.options
    tried = {option: rehearse(replace(scene, accepts=(policy, option))) for option in chances}
    best = max(chances, key=lambda option: worth(tried[option]))
    taken = tried[best]
    if taken is None or taken.harm is None or plain.harm is None:
        return None
    before_roll = taken.harm.edge != plain.harm.edge
    without = harm_worth(plain.harm, guess, appraiser.allies, guess.struck, times=plain.attacks) * weight
    return Choose(best) if worth(taken) >= (without if before_roll else worth(plain)) else prompt.never()


def _asking(situation: Situation, policy: str) -> tuple[Scene, Deed] | None:
    """An attack that brings the question up, if possible with the weapon that was last swung."""
    known, _ = repertoire_of(situation)
    weapon = situation.own.budget.last_weapon or known.kit.main
    attacks = [scene for scene in known.scenes if isinstance(scene.action, Attack)]
    for scene in sorted(attacks, key=lambda scene: vars(scene.action)["weapon"] != weapon):
        if (deed := rehearse(scene)) and any(asked == policy for asked, _ in deed.asks):
            return scene, deed
    return None
