"""The warlock's invocations that give a spell."""

from typing import ClassVar

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.content.features.spellcraft import without_components
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.magic.spellwork import Casting

_RULED = Text("Gives a spell that only a game master can rule on.")


class _AtWill(Effect):
    gives: ClassVar[str]
    self_only: ClassVar[bool] = False

    def shape(self, me: Creature) -> None:
        me.grants.append(Grant(self.gives, self.kind, ability="cha", self_only=self.self_only))


class _WithoutMaterials(_AtWill):
    def altering(self, me: Creature, spell: Spell) -> Spell:
        return without_components(spell, "M") if spell.id == self.gives else spell


class _OnceWithASlot(Effect):
    gives: ClassVar[str]

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = 1
        level = max(me.sheet.pact_slots[1], SPELLS[self.gives].level)
        me.grants.append(Grant(self.gives, self.kind, level, self.kind, pact_slot=True, ability="cha"))


class ArmorOfShadows(_WithoutMaterials, kind="armor-of-shadows"):
    label = Text("Armour of Shadows")
    text = Text("Cast Mage Armour on yourself at will.")
    gives, self_only = "mage-armor", True


class FiendishVigor(_WithoutMaterials, kind="fiendish-vigor"):
    label = Text("Fiendish Vigour")
    text = Text("Cast False Life at will.")
    gives, self_only = "false-life", True


class AscendantStep(_WithoutMaterials, kind="ascendant-step"):
    label = Text("Ascendant Step")
    text = Text("Cast Levitate on yourself at will.")
    gives, self_only = "levitate", True


class OtherworldlyLeap(_WithoutMaterials, kind="otherworldly-leap"):
    label = Text("Otherworldly Leap")
    idle = _RULED
    gives, self_only = "jump", True


class ChainsOfCarceri(_WithoutMaterials, kind="chains-of-carceri"):
    label = Text("Chains of Carceri")
    text = Text("Cast Hold Monster at will on a celestial, elemental or fiend, on each once between long rests.")
    gives = "hold-monster"

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        if not isinstance(action, Cast) or action.via != self.kind:
            return None
        chained = [effect.subject for effect in me.effects if effect.kind == "chained-before"]
        for target in map(fight.creatures.__getitem__, action.targets):
            if target.id in chained or target.sheet.creature_type not in ("celestial", "elemental", "fiend"):
                return Text("This spell cannot be cast on {name}.", name=target.label)
        return None

    def casting(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        if casting.grant and casting.grant.source == self.kind:
            for target in casting.targets:
                add_effect(fight, me, Effect.of("chained-before", subject=target.id))
        yield from ()


class ChainedBefore(Effect, kind="chained-before"):
    label = ChainsOfCarceri.label
    quiet = ends_with_long_rest = True


class BeastSpeech(_AtWill, kind="beast-speech"):
    label = Text("Beast Speech")
    idle = _RULED
    gives = "speak-with-animals"


class EldritchSight(_AtWill, kind="eldritch-sight"):
    label = Text("Eldritch Sight")
    idle = _RULED
    gives = "detect-magic"


class MaskOfManyFaces(_AtWill, kind="mask-of-many-faces"):
    label = Text("Mask of Many Faces")
    idle = _RULED
    gives = "disguise-self"


class MasterOfMyriadForms(_AtWill, kind="master-of-myriad-forms"):
    label = Text("Master of Myriad Forms")
    idle = _RULED
    gives = "alter-self"


class MistyVisions(_WithoutMaterials, kind="misty-visions"):
    label = Text("Misty Visions")
    idle = _RULED
    gives = "silent-image"


class VisionsOfDistantRealms(_AtWill, kind="visions-of-distant-realms"):
    label = Text("Visions of Distant Realms")
    idle = _RULED
    gives = "arcane-eye"


class WhispersOfTheGrave(_AtWill, kind="whispers-of-the-grave"):
    label = Text("Whispers of the Grave")
    idle = _RULED
    gives = "speak-with-dead"


class ThiefOfFiveFates(_OnceWithASlot, kind="thief-of-five-fates"):
    label = Text("Thief of Five Fates")
    text = Text("Once between long rests, cast Bane with a pact slot.")
    gives = "bane"


class MireTheMind(_OnceWithASlot, kind="mire-the-mind"):
    label = Text("Mire the Mind")
    text = Text("Once between long rests, cast Slow with a pact slot.")
    gives = "slow"


class SignOfIllOmen(_OnceWithASlot, kind="sign-of-ill-omen"):
    label = Text("Sign of Ill Omen")
    text = Text("Once between long rests, cast Bestow Curse with a pact slot.")
    gives = "bestow-curse"


class BewitchingWhispers(_OnceWithASlot, kind="bewitching-whispers"):
    label = Text("Bewitching Whispers")
    idle = _RULED
    gives = "compulsion"


class DreadfulWord(_OnceWithASlot, kind="dreadful-word"):
    label = Text("Dreadful Word")
    idle = _RULED
    gives = "confusion"


class SculptorOfFlesh(_OnceWithASlot, kind="sculptor-of-flesh"):
    label = Text("Sculptor of Flesh")
    idle = _RULED
    gives = "polymorph"


class MinionsOfChaos(_OnceWithASlot, kind="minions-of-chaos"):
    label = Text("Minions of Chaos")
    idle = _RULED
    gives = "conjure-elemental"
