"""Breath weapons, and the other powers that blast an area."""

from tischrunde.core.text import Text
from tischrunde.fifth.content.traits.powers import Power
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight


class _Blast(Power):
    text = Text("Everyone in the area makes a save. A d6 at the start of each turn can recharge it.")


class AcidBreath(_Blast, kind="acid-breath"):
    label = Text("Acid Breath")


class AcidSpray(_Blast, kind="acid-spray"):
    label = Text("Acid Spray")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return Text("That is busy holding someone else.") if fight.grappled_by(me) else None


class BlindingBreath(_Blast, kind="blinding-breath"):
    label = Text("Blinding Breath")


class ColdBreath(_Blast, kind="cold-breath"):
    label = Text("Cold Breath")


class FireBreath(_Blast, kind="fire-breath"):
    label = Text("Fire Breath")


class FrostBreath(_Blast, kind="frost-breath"):
    label = Text("Frost Breath")


class LightningBreath(_Blast, kind="lightning-breath"):
    label = Text("Lightning Breath")


class ParalyzingBreath(_Blast, kind="paralyzing-breath"):
    label = Text("Paralyzing Breath")


class PetrifyingBreath(_Blast, kind="petrifying-breath"):
    label = Text("Petrifying Breath")


class PoisonBreath(_Blast, kind="poison-breath"):
    label = Text("Poison Breath")


class RepulsionBreath(_Blast, kind="repulsion-breath"):
    label = Text("Repulsion Breath")
    text = Text("Whoever in the area fails a Strength save is pushed away. A d6 each turn can recharge it.")


class SleepBreath(_Blast, kind="sleep-breath"):
    label = Text("Sleep Breath")


class SlowingBreath(_Blast, kind="slowing-breath"):
    label = Text("Slowing Breath")


class SteamBreath(_Blast, kind="steam-breath"):
    label = Text("Steam Breath")


class WeakeningBreath(_Blast, kind="weakening-breath"):
    label = Text("Weakening Breath")


class BlindingSpittle(_Blast, kind="blinding-spittle"):
    label = Text("Blinding Spittle")


class LightningStrike(_Blast, kind="lightning-strike"):
    label = Text("Lightning Strike")
    magical = True


class Spores(_Blast, kind="spores"):
    label = Text("Spores")


class SlowingAura(_Blast, kind="golem-slow"):
    label = Text("Slow")
    magical = spares_allies = True


class StunningScreech(Power, kind="stunning-screech"):
    label = Text("Stunning Screech")
    text = Text("Whoever hears it nearby makes a save or is stunned for a round.")
    needs_hearing = True
