"""Tries one action on an enemy, a friend and the actor, and notes what it cost and did."""

from dataclasses import replace
from functools import lru_cache

from tischrunde.core.decision import Aim
from tischrunde.core.event import Event
from tischrunde.ctf.rehearsal import reading
from tischrunde.ctf.rehearsal.deeds import Aftermath, Deed, Harm, Help
from tischrunde.ctf.rehearsal.kit import BYSTANDER, FALLEN, FOE, FRIEND, ME
from tischrunde.ctf.rehearsal.outline import outline
from tischrunde.ctf.rehearsal.scene import Scene
from tischrunde.ctf.rehearsal.sparring import Left, aftermath
from tischrunde.ctf.rehearsal.stage import CUSHION, FAR, FAR_FEET, NEAR, Stage, fallen, stand_in
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.plights import Plight
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.own_effects import own_effects
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import Life

_NOTHING = Aftermath()
_HANDLESS = frozenset(("no-hands", "bodiless"))
_AILMENTS = ("blinded", "paralyzed", "poisoned")
_ROUNDS_IN_A_BODY = 2


@lru_cache(4096)
def rehearse(scene: Scene) -> Deed | None:
    """None if it cannot be done at that moment."""
    try:
        return _rehearse(scene)
    except (LookupError, ValueError):
        if not (scene.kit.effects or scene.kit.plights):
            raise
    # Effects are rebuilt from what their bearer knows of them, which is not enough for every kind.
    return rehearse(replace(scene, kit=scene.kit.bare()))


def _rehearse(scene: Scene) -> Deed | None:
    for armed in (False, True):
        stage = scene.stage(fallen(Life.DYING), armed=armed) if _may_need_a_body(scene) else scene.stage(armed=armed)
        if scene.action.unavailable(stage.fight, stage.me) is None:
            deed = _Trial(scene, stage, armed).result()
            deed.forfeits = _forfeits(scene, stage, deed) if deed.spends else ()
            deed.spends = tuple(pair for pair in deed.spends if pair[0] not in deed.forfeits)
            return deed
    stage = scene.stage()
    stage.foe.effects.append(Effect.of("blinded"))
    stage.fight.changed(stage.foe)
    if not stage.allows(stage.me, scene.action):
        return None
    cost = scene.action.cost(stage.fight, stage.me)
    stage.do(stage.me, scene.action)
    return Deed(scene.action, cost, spends=tuple(stage.me.spent.items()), hides=stage.me.hiding is not None)


def _forfeits(scene: Scene, stage: Stage, deed: Deed) -> tuple[str, ...]:
    plain = replace(scene, kit=scene.kit.bare(), accepts=None)
    if plain != scene and (usual := rehearse(plain)):
        return usual.forfeits
    me, spent = stage.me, dict(stage.me.spent)

    def is_needed(resource: str) -> bool:
        me.spent = {**spent, resource: me.resources.get(resource, 0)}
        return "slot" in resource or scene.action.unavailable(stage.fight, me) is not None

    return tuple(resource for resource, _ in deed.spends if not is_needed(resource))


def _may_need_a_body(scene: Scene) -> bool:
    action = scene.action
    return not (isinstance(action, Attack) or (isinstance(action, Cast) and SPELLS[action.spell].harmful))


def _standing(stage: Stage) -> dict[Effect, tuple[object, ...]]:
    return {e: (one, e.subject, e.area) for one in stage.fight.creatures.values() for e in one.effects}


class _Trial:
    def __init__(self, scene: Scene, stage: Stage, armed: bool) -> None:
        self.scene, self.armed = scene, armed
        self.left: Left = []
        """The effects that the latest run has left."""
        self.touched_foe = False
        self.aim: Aim | None = scene.action.candidates(stage.fight, stage.me)
        self.deed = deed = outline(stage, scene.action, self.aim)
        self.choices = scene.action.choices(stage.fight, stage.me, self.aim) if self.aim else []
        self.far = deed.aim == "square" and deed.feet >= FAR_FEET and not (deed.area and deed.area.from_self)

    def result(self) -> Deed:
        deed, action, choices = self.deed, self.scene.action, self.choices
        spell = SPELLS[action.spell] if isinstance(action, Cast) else None
        if spell and self.scene.kit.effects and (plain := rehearse(replace(self.scene, kit=self.scene.kit.bare()))):
            return self._like(plain)
        if deed.aim in ("target", "targets"):
            assert self.aim is not None
            if not list(self.aim.fill(action, FOE).harms()):
                deed.for_friend = self._help(FRIEND) if FRIEND in choices else None
                heals_only = deed.for_friend and deed.for_friend.aftermath is _NOTHING
                deed.for_me = None if ME not in choices else deed.for_friend if heals_only else self._help(ME)
                if FALLEN in choices and FRIEND not in choices:
                    self._tend()
                elif spell and not (deed.for_friend or deed.for_me or self.left):
                    deed.cures = frozenset(filter(self._cures, _AILMENTS))
            if FOE in choices and not (deed.for_friend or deed.for_me or deed.cures or deed.escapes):
                deed.harm = self._harm()
        elif spell and spell.harmful:
            deed.harm = self._harm()
        elif deed.aim:
            deed.harm = self._harm()
            deed.for_friend = None if deed.harm or deed.teleports or not deed.area else self._help(FRIEND)
            deed.for_me = deed.for_friend
        else:
            self._unaimed()
        return deed

    def _like(self, plain: Deed) -> Deed:
        """For an altered spell one run is enough, to see its cost and its rolls."""
        deed = self.deed
        if plain.harm and (stage := self._play(FOE)):
            seen = self._read(stage.fight.events)
            deed.harm = replace(plain.harm, damage=seen.damage, edge=seen.edge, save_edge=seen.save_edge)
        elif (plain.for_me or plain.for_friend) and self._play(FRIEND if plain.for_friend else ME):
            deed.for_me, deed.for_friend = plain.for_me, plain.for_friend
        return deed

    def _unaimed(self) -> None:
        deed = self.deed
        deed.for_me = self._help(ME)
        if self.touched_foe:
            deed.for_me, deed.harm = None, self._harm()
        elif deed.spends and not (deed.for_me or self.left or deed.gains_feet or deed.gains_action or deed.disengages):
            deed.harm = self._harm("undead")

    def _aimed(self, target: str, pair: bool) -> Action:
        action, aim = self.scene.action, self.aim
        if aim is None:
            return action
        if aim.field != "square":
            return aim.fill(action, target, *[BYSTANDER] * pair)
        x, y = (FAR if self.far else NEAR) if target == FOE else (0, 5)
        return aim.fill(action, (x, y + self.deed.beside))

    def _play(self, target: str, *extras: Creature, foe: str = "humanoid", **dice: bool) -> Stage | None:
        """On a new stage. With two targets if it can take them, since it may be cheaper for one."""
        pair = self.deed.most > 1 and target != FALLEN
        if pair:
            extras += (stand_in(BYSTANDER, target == FOE, (2, 4)),)
        stage = self.scene.stage(*extras, armed=self.armed, far=self.far and target == FOE, foe=foe)
        me, action = stage.me, self._aimed(target, pair)
        self.left, self.touched_foe = [], False
        if not stage.allows(me, action):
            return None
        vars(stage.dice).update(dice)
        if target != ME:
            me.temp_hp = CUSHION
        before, spent, marks, square = _standing(stage), dict(me.spent), me.budget.marks, me.square
        pack, switches, had_action = dict(me.pack), me.abilities, me.budget.action
        aimed_at = stage.fight.creatures[target]
        self.speed, self.max_hp, self.sheet = aimed_at.speed, aimed_at.max_hp, me.sheet
        stage.do(me, action)
        after = _standing(stage)
        self.left = [
            (one, e) for one in stage.fight.creatures.values() for e in one.effects if before.get(e) != after[e]
        ]
        self.touched_foe = stage.foe.temp_hp < CUSHION or any(one is stage.foe for one, _ in self.left)
        if not dice:
            deed = self.deed
            deed.spends = tuple((key, n - spent.get(key, 0)) for key, n in me.spent.items() if n != spent.get(key, 0))
            gone = [item for item in pack if me.count(item) < pack[item]] if me.sheet is self.sheet else []
            deed.consumes = any(not ITEMS[item].bundled for item in gone)
            deed.attacks, deed.concentrates = me.budget.attacks + 1, me.concentration is not None
            deed.gains_action, deed.gains_feet = me.budget.action and not had_action, me.budget.dashes * me.speed
            deed.disengages, deed.teleports = me.budget.disengaged, me.square != square
            deed.silences, deed.empties_hands = "no-casting" in me.abilities - switches, bool(_HANDLESS & me.abilities)
            deed.frees_hands = bool(_HANDLESS & switches) and not deed.empties_hands
            deed.marks, deed.asks = me.budget.marks[len(marks) :], tuple(stage.asked.items())
            ended = (effect for effect in before if effect not in after and effect.source == FOE)
            deed.escapes = any(isinstance(effect, Plight) or effect.conditions for effect in ended)
            deed.vague = stage.asked_for_squares
            altering = {effect.kind for _, effect in self.left if "altering" in effect.hooks}
            deed.alters = tuple(effect for effect in own_effects(me) if effect.kind in altering)
        return stage

    def _aftermath(self, stage: Stage, target: Creature) -> Aftermath:
        if not self.left or self.deed.alters:
            return _NOTHING
        left = [(one, effect) for one, effect in self.left if one.id != BYSTANDER]
        if bystander := stage.fight.creatures.get(BYSTANDER):
            stage.fight.place(bystander, (12, 10))
        return aftermath(stage, self.scene.kit, target, left, self.speed, self.far and target is stage.foe)

    def _help(self, target: str) -> Help | None:
        stage = self._play(target)
        if stage is None or self.touched_foe or self.deed.frees_hands:
            return None
        helped = stage.fight.creatures[target]
        healing = reading.total(stage.fight.events, "healed", target)
        other_body = stage.me.sheet is not self.sheet
        grown = helped.hp if other_body else helped.max_hp - self.max_hp
        healing, buffer = max(healing - grown, 0), float(helped.temp_hp + grown)
        later = self._aftermath(stage, helped)
        if other_body:
            # Its hit points go the faster the easier it is hit, and with them goes all else about it.
            buffer /= max(1 - later.spared / later.rounds, 0.5)
            later = Aftermath(later.kinds, later.mine / later.rounds * _ROUNDS_IN_A_BODY)
        gains = (healing, buffer, later.mine, later.friends, later.spared, later.bleeding, later.pace)
        return Help(later, healing, buffer) if max(gains) > 0 else None

    def _cures(self, ailment: str) -> bool:
        patient = stand_in(FALLEN, False, (0, 4))
        patient.effects.append(Effect.of(ailment, source=FOE))
        patient.refresh()
        return self._play(FALLEN, patient) is not None and ailment not in patient.conditions

    def _tend(self) -> None:
        for life in (Life.DYING, Life.DEAD):
            body = fallen(life)
            if self._play(FALLEN, body) and body.life is not life:
                self.deed.stabilises = True
                self.deed.raises = life is Life.DEAD

    def _harm(self, foe: str = "humanoid") -> Harm | None:
        stage = self._play(FOE, foe=foe)
        if stage is None or self.deed.teleports:
            return None
        harm = self._read(stage.fight.events)
        harm.only = "" if foe == "humanoid" else foe
        if not stage.foe.hp:
            harm.damage = CUSHION
        else:
            later = harm.aftermath = self._aftermath(stage, stage.foe)
            if max(harm.damage, later.mine, later.friends, later.spared, later.bleeding, -later.pace) <= 0:
                return None
        if harm.save and harm.damage:
            harm.resisted = self._damage(foe=foe, resists=True)
        if harm.bonus is not None and isinstance(self.scene.action, Attack):
            harm.beset = self._damage(stand_in(BYSTANDER, False, (3, 5)), hits=True) - harm.damage
        elif harm.bonus is not None:
            harm.missed = self._damage(hits=False)
        return harm

    def _damage(self, *extras: Creature, foe: str = "humanoid", **dice: bool) -> float:
        stage = self._play(FOE, *extras, foe=foe, **dice)
        return reading.total(stage.fight.events, "damage", FOE) if stage else 0

    def _read(self, events: list[Event]) -> Harm:
        action, harm = self.scene.action, Harm(reading.total(events, "damage", FOE), _NOTHING)
        harm.damage_type = next((facts["type"] for facts in reading.facts_of(events, "damage", target=FOE)), "")
        if attacks := reading.facts_of(events, "attack", target=FOE):
            roll = attacks[0]["roll"]
            harm.bonus, harm.edge, harm.rolls = reading.bonus_in(roll), reading.edge_in(roll), len(attacks)
        for save in reading.facts_of(events, "save", actor=FOE)[:1]:
            harm.save, harm.dc, harm.save_edge = save["ability"], save["dc"], reading.edge_in(save["roll"])
        harm.pool = sum(map(reading.amount_in, reading.facts_of(events, "pool")))
        if isinstance(action, Cast):
            harm.spares = SPELLS[action.spell].spares_types
        elif isinstance(action, Attack):
            harm.magical = action.weapon in ITEMS and ITEMS[action.weapon].rarity is not None
        return harm
