"""Leaving the board and coming back: Banishment, Blink and Dimension Door. A flag always stays behind."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.bestiary.summoning import nearest_free
from tischrunde.fifth.combat.damage import take_damage
from tischrunde.fifth.content.spells.follow_ups import Dismissible
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_effect, let_go
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spell_aim import standing_room
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.names import LINES
from tischrunde.fifth.prompts import choose, choose_square
from tischrunde.fifth.surroundings.movement import arrive, break_stretched_grapples, teleport
from tischrunde.fifth.surroundings.senses import look_alone, sight_of
from tischrunde.fifth.terms import Life
from tischrunde.grid.squares import SQUARE_FEET, Square

BLINKS_FROM, BLINK_FEET = 11, 10
FROM_OTHER_PLANES = ("celestial", "elemental", "fey", "fiend")

LINES["blink-roll"] = Text("{actor} rolls {result} for Blink.")
LINES["sent-home"] = Text("{target} stays on its own plane for good.")
LINES["no-room"] = Text("Something is in the way, and {actor} is thrown back.")


class Elsewhere(Effect, kind="elsewhere"):
    """Apart from the spell that causes it, so that a free square can be found before its bearer is seen again."""

    label = Text("On another plane")
    quiet = True

    def shape(self, me: Creature) -> None:
        me.abilities.update(("absent", "ethereal"))


def depart(fight: Fight, me: Creature, kind: str) -> None:
    let_go(fight, me, forced=False)
    add_effect(fight, me, Effect.of(kind))
    break_stretched_grapples(fight)


def come_back(fight: Fight, me: Creature, kind: str, wanted: Square) -> None:
    square = nearest_free(fight, wanted, me)
    if square != me.square:
        me.clinging = 0
    aloft = square == me.square or (me.flies and fight.board.floor[square] + me.altitude < fight.board.ceiling(square))
    fight.place(me, square, me.altitude if aloft else 0)
    end_all(fight, me, kind)
    fight.tell("teleported", me, square=square)


class Banished(Effect, kind="banishment"):
    label = Text("Banishment")
    text = Text("Gone from this plane, and can do nothing until the spell ends.")
    conditions = ("incapacitated",)
    visible = True

    def shape(self, me: Creature) -> None:
        me.abilities.add("unaware")

    def began(self, fight: Fight, me: Creature) -> None:
        depart(fight, me, "elsewhere")

    def ended(self, fight: Fight, me: Creature) -> None:
        if me.life is Life.OUT:
            return
        if self.turns or me.is_pc or me.sheet.creature_type not in FROM_OTHER_PLANES:
            come_back(fight, me, "elsewhere", me.square)
            return
        # It leaves no body, so it stays absent.
        caster = fight.creatures[self.source or ""]
        fight.tell_only([caster.side, me.side], "sent-home", target=me.id)
        fight.knowledge(caster).last_seen[me.id] = (me.square, "out")
        me.hp, me.life = 0, Life.OUT
        fight.changed(me)
        for effect in [effect for effect in me.effects if effect.kind != "elsewhere" and not effect.area]:
            end_effect(fight, me, effect)


class Blink(Dismissible, kind="blink"):
    label = Text("Blink")
    text = Text("At the end of each turn, vanishes until the next one on a d20 of 11 or more.")

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        if self in me.effects and not me.ethereal:
            result = fight.roll(me, 20, self.kind)
            fight.tell_only([me.side], "blink-roll", actor=me.id, result=result)
            if result >= BLINKS_FROM:
                depart(fight, me, "blinked")
        yield from ()


class Blinked(Elsewhere, kind="blinked"):
    label = Text("Blinked away")
    text = Text("On the Ethereal Plane until its next turn: it sees {feet}, and nothing can reach it.", feet=Feet(60))
    visible, quiet = True, False

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        square, board = me.square, fight.board
        if me.conscious and not me.clinging:
            look_alone(fight, me)
            near = board.around(square, BLINK_FEET // SQUARE_FEET) & board.level_with(board.floor[square], BLINK_FEET)
            free = board.unmask(near & sight_of(fight, me, me.altitude) & standing_room(fight, me))
            free.sort(key=lambda other: board.feet(me.square, other))
            if free:
                question = Text("Where does {name} reappear?", name=me.label)
                square = yield from choose_square(fight, me, "reappear", question, free)
        come_back(fight, me, self.kind, square)
        yield from arrive(fight, me, None)


class DimensionDoor(Behaviour, name="dimension-door"):
    def aim_mask(self, fight: Fight, me: Creature, spell: Spell, usual: int) -> int:
        return fight.board.around(me.square, spell.range // SQUARE_FEET) & standing_room(fight, me)

    def preview(self, fight: Fight, casting: Casting, preview: Preview) -> None:
        me = casting.caster
        preview.notes.clear()
        if casting.square and not fight.sight[me.mind] & fight.board.bit[casting.square]:
            preview.warnings.append(Text("If someone is there, the spell fails and you take 4d6 force damage."))
        if me.burdens:
            preview.warnings.append(Text("A flag, or a creature that you hold, stays behind."))

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        me, square = casting.caster, casting.square
        assert square is not None
        travellers = [me]
        friends = {c.id: c.label for c in fight.around(me, SQUARE_FEET) if c.side == me.side and c.size <= me.size}
        if friends:
            question = Text("Whom does {name} take along?", name=me.label)
            if picked := (yield from choose(fight, me, "companion", question, {"": Text("Nobody"), **friends})):
                travellers.append(fight.creatures[picked])
        if fight.occupant(square):
            fight.tell("no-room", me)
            damage = casting.roll(fight)
            for traveller in travellers:
                yield from take_damage(fight, traveller, damage, "force", magical=True, cause=casting.spell.id)
            return
        for traveller in travellers:
            if traveller.takes_room:
                yield from teleport(fight, traveller, square)
