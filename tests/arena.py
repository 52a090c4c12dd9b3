"""Sets up a small match from a sketch, so that a test reads like the rule.

A sketch has rows separated by "/", and squares separated by spaces:

    R S T   PCs of red          r b g   a team's flag, with an HQ of one square around it
    B C D   PCs of black        $       a treasure
    G H     PCs of green        |       a wall between two squares
    N M     NPCs                +       an outer door (locked), ' an inner door, % a window
    n       a neutral flag      |2      a free-standing wall, two squares high
    h       the hill            0 to 9  the height of the ground in squares, ^ under a roof 15 ft up
    d k     dim, dark           . _ = * x t o # ! @     terrain, as in a map file

Everyone is a plain level-1 fighter unless described by `who`: scores of 10, AC 10, 20 HP, a longsword in hand (+2 to
hit, 1d8, or 1d10 with the other hand free). Turns go in reading order. Every die must be scripted, and every
scripted die must be rolled. Each team has a reserve out of sight, so that a fall does not end the match.
"""

from dataclasses import fields, replace

from tischrunde.core.dice import ScriptedDice
from tischrunde.core.files import read_toml
from tischrunde.ctf.contest import NPC_RULES, PC_RULES
from tischrunde.ctf.match import Match
from tischrunde.ctf.rules.flags import take_flag
from tischrunde.ctf.rules.setup import set_up
from tischrunde.ctf.scenarios.draft import Options, Team, TerrainRules, TreasurePlace
from tischrunde.ctf.scenarios.fields import Translated
from tischrunde.ctf.scenarios.library import shipped
from tischrunde.ctf.scenarios.maps import Door, FreeWall, Headquarters, Lighting, Map, Roof, Window
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.viewing.commons import public_facts
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.combat.health import fall
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect
from tischrunde.fifth.prompts import Choose
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import ABILITIES, GAME_MASTER, NPCS, PUBLIC, Life
from tischrunde.words.language import language
from tischrunde.words.narration import Narrator

SIDES = {"red": "RST", "black": "BCD", "green": "GH", NPCS: "NM"}
SIDE_OF = {letter: side for side, letters in SIDES.items() for letter in letters}
FLAGS = {"r": "red", "b": "black", "g": "green"}
SHEET_FIELDS = {field.name for field in fields(Sheet)}
ENGLISH = language("en")


def who(shipped_character=None, **changes):
    """Describes a creature by ability scores (dex=16) and by fields of `Sheet` or `Creature` (hp=3, weapons=[])."""
    return {"base": shipped_character, **changes}


def caster(*spells, **changes):
    """Empty-handed, with a pouch and four slots: spell attack +5, save DC 13, modifier +3."""
    basics = {"int": 16, "slots": (4,), "features": ("spellcasting",), "weapons": [], "pack": {"component-pouch": 1}}
    return who(**{**basics, "spells": spells, **changes})


def _spawn(letter, side, square, description):
    changes = dict(description)
    rules = NPC_RULES if side == NPCS else PC_RULES
    if monster := changes.pop("monster", None):
        changes.pop("base")
        model = replace(MONSTERS[monster].spawn(0, square, team=side), id=letter)
        rules = NPC_RULES
    elif base := changes.pop("base", None):
        path = shipped("characters")[base]
        model = Character.parse(read_toml(path), base).spawn(letter, side, square)
    else:
        training = ("simple", "martial", "light", "medium", "heavy", "shield")
        kind, level = ("commoner", 0) if side == NPCS else ("paladin", 1)
        sheet = Sheet(kind, 20, dict.fromkeys(ABILITIES, 10), level, training=training)
        model = Creature(letter, letter, side, sheet, square, 0, weapons=["longsword"])
    scores = {ability: changes.pop(ability, score) for ability, score in model.sheet.scores.items()}
    sheet = replace(model.sheet, scores=scores, **{key: changes.pop(key) for key in SHEET_FIELDS & set(changes)})
    hp = changes.pop("hp", None)
    creature = replace(model, name=letter, sheet=replace(sheet, features=sheet.features + rules), **changes)
    creature.weapons, creature.pack = list(creature.weapons), dict(creature.pack)
    creature.hp = creature.max_hp if hp is None else hp
    return creature


class Sketch:
    def __init__(self, text):
        self.rows, self.walls, self.doors, self.windows = [], [], [], []
        self.creatures, self.flags, self.treasures, self.free_walls, self.heights = {}, {}, [], [], {}
        self.marked = {symbol: [] for symbol in "nh^dk"}
        for y, line in enumerate(text.split("/")):
            row = []
            for token in line.split():
                edge = ((len(row), y), (len(row), y + 1))
                if token == "|":
                    self.walls.append(list(edge))
                elif token[0] == "|":
                    self.free_walls.append(FreeWall(line=list(edge), height=int(token[1])))
                elif token in "+'":
                    self.doors.append(Door(line=edge, kind="outer" if token == "+" else "inner"))
                elif token == "%":
                    self.windows.append(Window(line=edge))
                else:
                    row.append(self._square(token, (len(row), y)))
            self.rows.append(row)

    def _square(self, token, square):
        """A token can combine things, like "R_" for a PC indoors or "Bb" for a PC on its flag."""
        terrain = "."
        for symbol in token:
            if symbol in SIDE_OF:
                self.creatures[symbol] = square
            elif symbol in FLAGS:
                self.flags[FLAGS[symbol]] = square
            elif symbol in self.marked:
                self.marked[symbol].append((square, square))
            elif symbol.isdigit():
                self.heights[square] = symbol
            elif symbol == "$":
                self.treasures.append(square)
            else:
                terrain = symbol
        return terrain


class Arena:
    def __init__(
        self, sketch, *, dice=(), carrying=None, order=None, reserves=True, treasure=None, terrain=None, **settings
    ):
        """`settings` are descriptions by letter, and scenario options. `order=""` has initiative rolled."""
        plan = Sketch(sketch)
        descriptions = {letter: settings.pop(letter) for letter in list(settings) if letter in SIDE_OF}
        present = {SIDE_OF[letter] for letter in plan.creatures}
        teams = ["red", "black", *(["green"] if "green" in present else [])]
        # Below the sketch, each team gets a cell in the rock for its reserve and, if the sketch has none, its flag.
        width, depth = max(len(plan.rows[0]), 1), len(plan.rows)
        cells = {team: (0, depth + 1 + 2 * index) for index, team in enumerate(teams)}
        rows = ["".join(row) for row in plan.rows] + ["#" * width, "." + "#" * (width - 1)] * len(teams)
        hqs = []
        for team in teams:
            x, y = flag = plan.flags.get(team, cells[team])
            block = ((max(x - 1, 0), max(y - 1, 0)), (min(x + 1, width - 1), min(y + 1, depth - 1)))
            hqs.append(Headquarters.model_construct(area=[block if team in plan.flags else (flag, flag)], flag=flag))
        name = Translated(en="Arena", de="Arena")
        heights = ["".join(plan.heights.get((x, y), "0") for x in range(width)) for y in range(len(rows))]
        game_map = Map.model_construct(
            name=name,
            terrain="\n".join(rows),
            heights="\n".join(heights),
            walls=plan.walls,
            free_walls=plan.free_walls,
            roofs=[Roof.model_construct(area=plan.marked["^"])] if plan.marked["^"] else [],
            lights=[Lighting.model_construct(area=plan.marked[s], level=n) for s, n in (("d", "dim"), ("k", "dark"))],
            doors=plan.doors,
            windows=plan.windows,
            hqs=hqs,
            hill=plan.marked["h"],
            neutral_flags=[square for square, _ in plan.marked["n"]],
        )
        scenario = Scenario.model_construct(
            name=name,
            map=game_map,
            variant=settings.pop("variant", "capture"),
            teams=[Team.model_construct(id=team, characters=[]) for team in teams],
            treasures=[TreasurePlace.model_construct(at=square, item=treasure) for square in plan.treasures],
            options=Options(assign_hq=False, **settings),
            terrain=TerrainRules(**(terrain or {})),
        )
        self.dice = ScriptedDice(dice)
        state = set_up(scenario, self.dice, people=teams)
        for letter, square in plan.creatures.items():
            state.creatures[letter] = _spawn(letter, SIDE_OF[letter], square, descriptions.get(letter, {}))
        for team in teams:
            if reserves or team not in present:
                state.creatures[f"{team}-reserve"] = _spawn(f"{team}-reserve", team, cells[team], {})
        state.order = list("".join(plan.creatures) if order is None else order)
        state.initiative = {letter: 20 - index for index, letter in enumerate(state.order)}
        for letter in plan.creatures:
            state.creatures[letter].alert = SIDE_OF[letter] != NPCS or letter in state.order
        self.match = Match(scenario, state, self.dice)
        self.state, self.fight = state, self.match._contest
        for letter, flag in (carrying or {}).items():
            take_flag(self.fight, self.creature(letter), state.flags[flag])
        self.match.start()

    @property
    def decision(self):
        return self.match.decision

    @property
    def result(self):
        return self.match.result and (self.match.result.winner, self.match.result.reason)

    def creature(self, letter):
        return self.state.creatures[letter]

    def flag(self, team):
        return self.state.flags[team]

    def view(self, team):
        return self.match.view(team)

    def until(self, letter, dice=()):
        """Let the others pass until this creature is asked something."""
        self.dice.results.extend(dice)
        for _ in self.state.order:
            assert self.decision is not None, "the match is over"
            if self.decision.creature == letter:
                return self
            assert self.decision.topic == "turn", f"{self.decision.creature} is asked about {self.decision.topic}"
            self.match.answer(Pass())
        raise AssertionError(f"{letter} gets no turn")

    def act(self, letter, action, dice=()):
        """Answer for a creature, on its next turn if it is not being asked now."""
        self.until(letter, dice).match.answer(action)

    def choose(self, letter, option=None, *, square=None, dice=()):
        self.act(letter, Choose(option, square), dice)

    def end_turn(self, letter, dice=()):
        self.act(letter, Pass(), dice)

    def next_turn(self, letter, dice=()):
        """End the creature's running turn, and go round to its next one."""
        self.end_turn(letter, dice)
        return self.until(letter)

    def refusal(self, letter, action):
        """Why the action is not possible, in English, or None if it is."""
        text = self.until(letter).decision.refusal(action)
        return text and ENGLISH.say(text)

    def preview(self, letter, action):
        assert self.refusal(letter, action) is None
        return self.decision.preview(action)

    def rule(self, ruling, dice=()):
        self.dice.results.extend(dice)
        self.match.rule(ruling)

    def ruling_refusal(self, ruling):
        text = self.match.ruling_refusal(ruling)
        return text and ENGLISH.say(text)

    def give(self, letter, kind, **values):
        """Put an effect or condition on a creature."""
        add_effect(self.fight, self.creature(letter), Effect.of(kind, **values))

    def knock_down(self, letter, life=Life.DYING):
        fall(self.fight, self.creature(letter))
        if self.creature(letter).is_pc:
            self.creature(letter).life = life

    def events(self, kind, seen_by=None):
        """The facts of all events of a kind: the truth, or what one team was shown."""
        matching = [event for event in self.match.events if event.kind == kind]
        return [e.shown[seen_by] if seen_by else e.facts for e in matching if not seen_by or seen_by in e.shown]

    def last(self, kind):
        return self.events(kind)[-1]

    def log(self, team, code="en"):
        """The log of a team, of the spectators or of the game master, as one text."""
        narrator = Narrator({creature: name for creature, (name, _, _) in self.match.cast.items()})
        events = self.match.events
        shown = (public_facts(e, self.state.teams) if team == PUBLIC else e.shown.get(team) for e in events)
        lines = (narrator.line(e.kind, facts) for e, facts in zip(events, shown, strict=True) if facts is not None)
        if team == GAME_MASTER:
            lines = map(narrator.truth, events)
        return "\n".join(
            language(code).sentence(text) for line in lines if line for text in (line.text, line.detail) if text
        )
