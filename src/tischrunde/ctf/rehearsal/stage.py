"""A practice fight of the real engine, with stand-ins and with dice that fall as they are told."""

from collections.abc import Iterator
from functools import cache

from tischrunde.core.decision import Answer, Decision, Flow
from tischrunde.core.dice import Formula
from tischrunde.ctf.rehearsal.kit import FALLEN, FOE, FRIEND, ME, USUAL_DC, Kit
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions import attack, basic, cast, plights
from tischrunde.fifth.budget import Budget
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.decisions import Pass, TurnDecision
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.equipment.weapon import OWN, Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import Choose, Prompt
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.state import FightState, Hazards
from tischrunde.fifth.terms import ABILITIES, Life
from tischrunde.grid.board import Board
from tischrunde.grid.squares import Square
from tischrunde.grid.terrain import TERRAINS

MY_SQUARE, NEAR, FAR = (1, 5), (2, 5), (7, 5)
FAR_FEET = 30
USUAL_AC, USUAL_BONUS = 14, 5
SURE_BONUS, OPEN_AC = 50, -10
"""A stand-in always hits and is always hit. The odds are worked out from what effects add to these figures."""
CUSHION = 1000
"""Temporary hit points, which let a stand-in be both the weakest of creatures and impossible to fell."""
BLADE = Weapon(
    id=f"{OWN}practice",
    name="practice",
    category="natural",
    damage=Formula(1, 8, 2),
    damage_type="slashing",
    reach=2 * FAR_FEET,
    to_hit=SURE_BONUS,
)
_PLENTY = 9


class LoadedDice:
    """All but the d20 show their average, rounded up."""

    hits = True
    resists = False

    def roll(self, sides: int, stream: str, label: str) -> int:
        if sides != 20:
            return sides // 2 + 1
        if stream.startswith(FOE) and label != BLADE.id:
            return 100 if self.resists else 1
        return 15 if self.hits else 1


@cache
def _board() -> Board:
    return Board([[TERRAINS["."]] * 13] * 11, (), ())


@cache
def _sheet(hostile: bool, creature_type: str) -> Sheet:
    return Sheet(
        "stand-in",
        CUSHION,
        dict.fromkeys(ABILITIES, 10) | {"str": 16, "dex": 14},
        level=1,
        creature_type=creature_type,
        natural_weapons=(BLADE.id,),
        own_weapons={BLADE.id: BLADE},
        ac_correction=OPEN_AC - 12 if hostile else USUAL_AC - 12,
    )


def stand_in(name: str, hostile: bool, square: Square, creature_type: str = "humanoid") -> Creature:
    creature = Creature(name, name, FOE if hostile else ME, _sheet(hostile, creature_type), square, 1)
    if hostile:
        creature.temp_hp, creature.weapons = CUSHION, ["mace"]
    return creature


def _actor(kit: Kit, armed: bool) -> Creature:
    me = Creature(ME, ME, ME, kit.role.sheet, MY_SQUARE, 1, shield=kit.worn[0], armor=kit.worn[1])
    me.pack, me.attuned = dict.fromkeys(kit.pack, _PLENTY), list(kit.attuned)
    if armed and kit.main in me.pack:
        me.weapons.append(kit.main)
    for kind, subject, value, spell, slot, notes, zone in kit.effects:
        effect = Effect.of(kind, source=ME, subject=subject, value=value, notes=notes, spell=spell, slot=slot)
        effect.turns, effect.clock, effect.area = _PLENTY, ME, ((4, 2),) * zone
        me.effects.append(effect)
    me.effects += (Effect.of(kind, source=FOE, value=USUAL_DC) for kind in kit.plights)
    if kit.pack or me.effects:
        me.refresh()
    return me


class Stage:
    """It is the turn of `me`, who has one hit point. So has the `friend`, who stands beside me but not the `foe`."""

    def __init__(self, kit: Kit, *extras: Creature, armed: bool = False, far: bool = False, foe: str = "humanoid"):
        self.me, self.friend = _actor(kit, armed), stand_in(FRIEND, False, (0, 5))
        self.foe = stand_in(FOE, True, FAR if far else NEAR, foe)
        cast_ = [self.me, self.foe, self.friend, *extras]
        if any(effect.subject == FALLEN for effect in kit.effects) and all(one.id != FALLEN for one in extras):
            cast_.append(fallen(Life.DYING))
        nothing = Formula(0, 6)
        state = FightState(
            teams=[ME, FOE],
            creatures={creature.id: creature for creature in cast_},
            portals=[],
            hazards=Hazards(USUAL_DC, USUAL_DC, nothing, 0, (nothing, nothing)),
            active=ME,
            turn=1,
        )
        self.dice = LoadedDice()
        self.fight = Fight(state, _board(), self.dice)
        self.fight.look()
        self.me.budget = Budget(action=True, bonus=True, interaction=True)
        self.accepts: dict[str, str | None] = {}
        """By policy, the option that is taken, or None for the first. All other chances are declined."""
        self.asked: dict[str, tuple[str, ...]] = {}
        """The chances that came up, each with the options that take it."""
        self.asked_for_squares = False

    def offered(self) -> Iterator[Action]:
        """All that I can do but move, wrestle, wait and handle things."""
        fight, me = self.fight, self.me
        yield from (one for one in attack.templates(fight, me) if isinstance(one, attack.Attack))
        yield from cast.templates(fight, me)
        yield from self.given()
        yield from plights.templates(fight, me)
        yield from (basic.Dash(), basic.Disengage(), basic.Stabilise())

    def given(self) -> Iterator[Action]:
        """What features, items and effects offer me."""
        for effect in self.me.hooks["actions"]:
            yield from effect.actions(self.fight, self.me)

    def turn_of(self, creature: Creature) -> TurnDecision:
        return TurnDecision(self.fight, creature, lambda *_: ())

    def allows(self, creature: Creature, action: Action) -> bool:
        return self.turn_of(creature).refusal(action) is None

    def do(self, creature: Creature, action: Action) -> None:
        creature.budget.pay(action.cost(self.fight, creature), creature.attacks)
        self.run(action.perform(self.fight, creature))

    def run(self, flow: Flow[object]) -> object:
        try:
            decision = next(flow)
            while True:
                decision = flow.send(self._answer(decision))
        except StopIteration as end:
            return end.value

    def _answer(self, decision: Decision) -> Answer:
        if not isinstance(decision, Prompt):
            return Pass()
        if decision.squares:
            self.asked_for_squares = True
            return Choose(square=decision.squares[0])
        if decision.policy is None:
            return Choose(next(iter(decision.options)))
        self.asked[decision.policy] = tuple(decision.options)[:-1]
        if decision.policy not in self.accepts:
            return decision.never()
        option = self.accepts[decision.policy]
        return Choose(option) if option in decision.options else decision.always()


def fallen(life: Life) -> Creature:
    body = stand_in(FALLEN, False, (0, 4))
    body.hp, body.life = 0, life
    body.refresh()
    return body
