"""What befalls those who start their turn near a monster, hit it, or are there when it dies."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.means import weapons_of
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.traits.afflicting import Ailment, afflict, grip
from tischrunde.fifth.content.traits.powers import Power, Trait
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import add_effect, end_concentration, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import confirm
from tischrunde.fifth.surroundings.movement import walk
from tischrunde.fifth.surroundings.senses import sees
from tischrunde.fifth.terms import Cost, Life
from tischrunde.grid.squares import DIRECTIONS, SQUARE_FEET, Square


class _Aura(Trait):
    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if happening != "turn-start" or actor is me or me.life is not Life.UP or me.ethereal != actor.ethereal:
            return
        figures = self.figures(me)
        exposed = fight.within(me, actor, figures.feet) and not actor.immune_to(figures.effect)
        if exposed and self.affects(fight, me, actor) and not (yield from self.avoided(fight, me, actor)):
            yield from self.befall(fight, me, [actor])

    def avoided(self, fight: Fight, me: Creature, victim: Creature) -> Flow[bool]:
        yield from ()
        return False


class Stench(_Aura, kind="stench"):
    label = Text("Stench")
    text = Text("Whoever starts a turn close by makes a Constitution save or is poisoned for a round.")
    inures = "on-success"


class FearAura(_Aura, kind="fear-aura"):
    label = Text("Fear Aura")
    text = Text("An enemy who starts a turn nearby makes a Wisdom save or is frightened for a round.")
    spares_allies = True
    inures = "on-success"

    def affects(self, fight: Fight, me: Creature, victim: Creature) -> bool:
        return me.able and super().affects(fight, me, victim)


class Averting(Effect, kind="averting"):
    label = Text("Eyes averted")
    text = Text("Attacks the monster with disadvantage until the next turn.")
    policy = Text("Avert the eyes from a monster")
    stacks = True

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.target and strike.target.id == self.subject:
            strike.roll.disadvantage.append(self.kind)


class _Sight(_Aura):
    needs_sight = spares_allies = True

    def avoided(self, fight: Fight, me: Creature, victim: Creature) -> Flow[bool]:
        victim.last_used["averting"] = fight.state.turn  # From now on it can be given a standing answer.
        question = Text(
            "Does {name} look away from {other}, and attack it with disadvantage?", name=victim.label, other=me.label
        )
        if averts := victim.able and (yield from confirm(fight, victim, "averting", question)):
            add_effect(fight, victim, Effect.of("averting", subject=me.id, turns=1, clock=victim.id))
        return averts


class HorrificAppearance(_Sight, kind="horrific-appearance"):
    label = Text("Horrific Appearance")
    text = Text("A humanoid who starts a turn nearby looks away, or makes a Wisdom save not to be frightened.")
    inures = "always"


class PetrifyingGaze(_Sight, kind="petrifying-gaze"):
    label = Text("Petrifying Gaze")
    text = Text("An enemy who starts a turn nearby looks away, or makes a Constitution save not to turn to stone.")
    magical = True

    def affects(self, fight: Fight, me: Creature, victim: Creature) -> bool:
        fresh = victim.conditions.isdisjoint(("turning-to-stone", "petrified"))
        return fresh and me.able and "blinded" not in me.conditions and super().affects(fight, me, victim)


class Gibbering(_Aura, kind="gibbering"):
    label = Text("Gibbering")
    text = Text("Whoever starts a turn within earshot makes a Wisdom save or acts at random.")
    needs_hearing = True

    def affects(self, fight: Fight, me: Creature, victim: Creature) -> bool:
        babbles = me.able and any(sees(fight, me, other) for other in fight.creatures.values() if other is not me)
        return babbles and super().affects(fight, me, victim)


class Bewildered(Ailment, kind="bewildered"):
    label = Text("Bewildered")
    text = Text("Takes no reactions. A d8 decides its turn: nothing, a random walk, or a blow at anyone in reach.")
    stacks = False

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-reactions")

    def takes_turn(self, fight: Fight, me: Creature) -> Flow[bool]:
        result = fight.roll(me, 8, self.kind)
        if result in (5, 6) and not me.clinging:
            (x, y, *roof), (dx, dy) = me.square, DIRECTIONS[fight.roll(me, 8, self.kind) - 1]
            way = ((x + dx * n, y + dy * n, *roof) for n in range(1, me.movement_left // SQUARE_FEET + 1))
            yield from walk(fight, me, [square for square in way if square in fight.board.bit], wary=False)
        elif result > 6 and me.able:
            weapon = next(weapon for weapon in weapons_of(me) if _is_ready_melee(fight, me, weapon))
            blows = [Attack(other.id, weapon) for other in fight.known_to(me)]
            if blows := [blow for blow in blows if blow.barred(fight, me) is None]:
                me.budget.pay(Cost.ACTION)
                yield from blows[fight.roll(me, len(blows), self.kind) - 1 if blows[1:] else 0].make(
                    fight, me, self.kind
                )
        return True


def _is_ready_melee(fight: Fight, me: Creature, weapon: str) -> bool:
    figures = me.weapon(weapon)
    return figures.reach > 0 and not figures.range and Attack(weapon=weapon).unavailable(fight, me) is None


class _Surroundings(Effect):
    """A zone of `value` feet around its bearer, which goes where that goes."""

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if me.life is not Life.UP:
            end_effect(fight, me, self)
        elif actor is me and (area := _around(fight, me, self.value)) != self.area:
            self.area = area
            fight.changed()
        yield from ()


def _around(fight: Fight, me: Creature, feet: int) -> tuple[Square, ...]:
    return tuple(fight.board.unmask(fight.in_range(me, feet) | me.mask))


class Dough(_Surroundings, kind="doughy-ground"):
    label = Text("Aberrant Ground")
    text = Text("Difficult terrain. Whoever starts a turn on it makes a Strength save or cannot move.")
    hazardous = True

    def toll(self, fight: Fight, mover: Creature, start: Square, end: Square) -> int:
        return 0 if mover.id == self.source or mover.flies or end in fight.board.difficult else SQUARE_FEET


class AberrantGround(_Aura, kind="aberrant-ground"):
    label, text = Dough.label, Dough.text

    def affects(self, fight: Fight, me: Creature, victim: Creature) -> bool:
        return not (victim.flies or victim.altitude)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if me.alert and me.life is Life.UP and not me.effect("doughy-ground"):
            feet = self.figures(me).feet
            add_effect(fight, me, Effect.of("doughy-ground", source=me.id, value=feet, area=_around(fight, me, feet)))
        return super().witness(fight, me, happening, actor)


class Gloom(_Surroundings, kind="gloom"):
    label = Text("Darkness Aura")
    text = Text("Magical darkness goes along with it for as long as it concentrates.")
    darkens = True


class DarknessAura(Power, kind="darkness-aura"):
    label, text = Gloom.label, Gloom.text
    aim = "self"

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        end_concentration(fight, me)
        feet, me.concentration = self.figures(me).feet, "darkness"
        gloom = Effect.of("gloom", source=me.id, value=feet, turns=100, clock=me.id, concentration=True)
        gloom.area = _around(fight, me, feet)
        add_effect(fight, me, gloom)
        yield from ()


class Fumes(Effect, kind="fumes"):
    label = Text("Fetid Cloud")
    text = Text("Whoever starts a turn in the cloud makes a Constitution save or is nauseated for a round.")
    hazardous = veils = stacks = True

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        figures = me.sheet.figures.get("fetid-cloud")
        inside = happening == "turn-start" and not actor.ethereal and actor.mask & fight.board.mask(self.area)
        if figures and inside and not actor.immune_to(figures.effect):
            yield from afflict(fight, me, actor, figures, self.kind)


class FetidCloud(Power, kind="fetid-cloud"):
    label, text = Fumes.label, Fumes.text
    aim = "self"

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        area = _around(fight, me, self.figures(me).feet)
        add_effect(fight, me, Effect.of("fumes", source=me.id, area=area, turns=10, clock=me.id))
        yield from ()


class HeatedBody(Trait, kind="heated-body"):
    label = Text("Heated Body")
    text = Text("Whoever hits it in melee from close by takes damage.")

    def attack_ended(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        if strike.hit and strike.melee and strike.feet <= SQUARE_FEET:
            yield from self.befall(fight, me, [strike.attacker])


class CorrosiveForm(HeatedBody, kind="corrosive-form"):
    label = Text("Corrosive Form")


class FireAura(HeatedBody, kind="fire-aura"):
    label = Text("Fire Aura")
    text = Text("Burns those next to it at the start of its turn, and whoever hits it in melee from close by.")

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        return self.befall(fight, me, fight.around(me, SQUARE_FEET))


class BarbedHide(Trait, kind="barbed-hide"):
    label = Text("Barbed Hide")
    text = Text("At the start of its turn it wounds whoever grapples it.")

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        return self.befall(fight, me, [other for other in fight.creatures.values() if me.id in other.burdens])


class Adhesive(Trait, kind="adhesive"):
    label = Text("Adhesive")
    text = Text("Whoever hits it with bare hands or teeth sticks to it.")

    def attack_ended(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        touched = strike.hit and strike.melee and strike.weapon and strike.weapon.category == "natural"
        if touched and strike.feet <= SQUARE_FEET and strike.attacker.size <= self.figures(me).largest:
            grip(fight, me, strike.attacker, self.figures(me), self.kind, hampered="adhering")
        yield from ()


class DeathBurst(Trait, kind="death-burst"):
    label = Text("Death Burst")
    text = Text("Explodes when it dies. Everyone nearby makes a save.")

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if me.life is Life.OUT:
            fight.tell("feature", me, feature=self.kind)
            yield from self.befall(fight, me, fight.around(me, self.figures(me).feet))
