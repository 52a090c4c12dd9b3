"""The rules in short, with a scenario's variant and figures. The table shows them, and the print kit prints them."""

from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.variants import variants
from tischrunde.fifth.bestiary.monsters import MONSTERS

Section = tuple[Text, list[tuple[Text | None, Text]]]
"""A heading and its paragraphs, some of which begin with a name."""


def primer(scenario: Scenario) -> list[Section]:
    return [_winning(scenario), *_play(scenario), _terrain(scenario)]


def _winning(scenario: Scenario) -> Section:
    variant, options = variants()[scenario.variant], scenario.options
    texts = []
    if options.hold_at_home and scenario.variant == "capture":
        texts.append(Text("The carrier must have ended its previous turn there as well."))
    kinds = dict.fromkeys(map(variant.stand_in, scenario.levels))
    if stand_ins := [MONSTERS[kind].label for kind in kinds if kind]:
        takes_over = Text(
            "The stand-in ({kinds}) takes the PC’s square and place in the order. It does not count as a PC.",
            kinds=stand_ins,
        )
        texts.append(takes_over)
    texts.append(
        Text(
            "A team also wins if one of its PCs ends a turn and no other team has a conscious PC. If all PCs are down "
            "and none is dying, it is a draw."
        )
    )
    if options.round_limit:
        texts.append(Text("It is also a draw after round {limit}.", limit=options.round_limit))
    return Text("Winning"), [(variant.label, variant.rule), *((None, text) for text in texts)]


def _play(scenario: Scenario) -> list[Section]:
    options, near = scenario.options, Feet(5)
    start = Text("Each team starts rested in its HQ, by its flag. A square is {feet}, also diagonally.", feet=near)
    settings = [
        Text("Dice decide who gets which HQ.") if options.assign_hq else Text("The map names each team’s HQ."),
        Text("A team knows only the creatures that its conscious members perceive.") if options.fog else None,
        Text("Everyone always knows where the flags are.") if options.flags_visible else None,
    ]
    order = Text(
        "PCs roll initiative once. The teams alternate in the order of their best rolls, each sending its next-best "
        "PC. An NPC waits until a PC sees or harms it, and is hostile to all."
    )
    pick_up = Text("Half your speed and a free hand, on or passing over its square. Any flag, your own too.")
    drop = Text("Free, onto a free square next to you. If you are incapacitated, it falls on a random one.")
    knock = Text(
        "An action for one attack roll with a weapon or cantrip. A hit does no damage; you put the flag on a free "
        "square next to its carrier."
    )
    immune = Text("A flag never returns by itself, defies all magic, and passes no wall or closed door.")
    treasure = Text("An object interaction on its square. It needs no identifying, and attuning takes no rest.")
    loot = Text(
        "An action takes one item from an unconscious or dead creature. A shield takes 1 action to get off, light or "
        "medium armour 10, and heavy armour 50."
    )
    inspiration = Text(
        "Attack an NPC. If no other PC does until your next turn starts, you gain advantage on one attack, check or "
        "save. It does not stack."
    )
    rest = Text(
        "Spend a whole turn in your HQ within {feet} of your flag, without moving, an action or a bonus action, and "
        "roll one Hit Die. Half your dice make a short rest. The last makes a long rest, which gives them all back.",
        feet=near,
    )
    down = Text(
        "On each of your turns, roll a death save in secret or take your PC out of the game. Opponents do not learn "
        "whether it is dying, stable or dead, so you may go on rolling as a bluff. Healing the dead is wasted."
    )
    flags = [(Text("rule::Pick up"), pick_up), (Text("rule::Drop"), drop), (Text("rule::Knock away"), knock)]
    spoils = [(Text("Treasure"), treasure), (Text("Loot"), loot), (Text("Inspiration"), inspiration)]
    return [
        (Text("Flags"), [*flags, (None, immune)]),
        (Text("Resting"), [(None, rest)]),
        (Text("Down, and the bluff"), [(None, down)]),
        (
            Text("Start and order"),
            [(None, text) for text in (Text.joined([start, *filter(None, settings)]), order) if text],
        ),
        (Text("Treasures and loot"), [*spoils]),
    ]


def _terrain(scenario: Scenario) -> Section:
    rules = scenario.terrain
    doors = Text(
        "Outer doors are locked, except for the team whose HQ they lead to. An action picks a lock with thieves’ tools "
        "(DC {pick}) or breaks the door with Strength (DC {force}). AC {ac}, {hp} hit points.",
        pick=rules.door_pick_dc,
        force=rules.door_force_dc,
        ac=rules.door_ac,
        hp=rules.door_hp,
    )
    windows = Text(
        "Shutters open from inside only, or break with Strength (DC {force}). AC {ac}, {hp} hit points. An open window "
        "gives half cover and costs one more square. What is broken never closes again.",
        force=rules.window_force_dc,
        ac=rules.window_ac,
        hp=rules.window_hp,
    )
    climbing = Text(
        "More than {step} of height is a climb, at twice the movement. Halfway, make an Athletics check (DC {dc}) or "
        "fall.",
        step=Feet(5),
        dc=rules.climb_dc,
    )
    falling = Text(
        "{dice} for each full {feet}, at most {times} times. A jump into difficult terrain needs Acrobatics (DC "
        "{dc}), or you land prone.",
        dice=Formula.parse(rules.fall_damage),
        feet=Feet(10),
        times=rules.fall_most_times,
        dc=rules.landing_dc,
    )
    lava = Text(
        "Whoever has touched it takes {shallow} fire damage at the end of their turn, or {deep} if it was deep.",
        shallow=Formula.parse(rules.shallow_lava_damage),
        deep=Formula.parse(rules.deep_lava_damage),
    )
    ground = Text(
        "Difficult terrain costs double. Half cover gives +2 to AC and Dexterity saves. Dim light gives disadvantage "
        "on Perception, and nobody sees into darkness without darkvision."
    )
    return Text("rule::Terrain"), [
        (Text("rule::Doors"), doors),
        (Text("rule::Windows"), windows),
        (Text("rule::Climbing"), climbing),
        (Text("rule::Falling"), falling),
        (Text("lava"), lava),
        (None, ground),
    ]
