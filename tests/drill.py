"""An arena in which the tactician plays Red on seeded dice, while everyone else stands still unless told otherwise."""

from arena import Arena, who
from tischrunde.bots import make_bot
from tischrunde.core.dice import SeededDice
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.prompts import Choose

ARCHER = who(dex=16, weapons=["longbow"], pack={"arrows": 20})
STURDY = who(max_hp=200)


class Drill(Arena):
    def __init__(self, sketch, seed=1, **settings):
        super().__init__(sketch, **{"round_limit": 30, **settings})
        self.fight.dice, self.seed, self.answers = SeededDice(seed), seed, []

    def step(self):
        """Each answer comes from a new bot, as it would after a restart."""
        decision = self.decision
        assert decision is not None, "the match ended first"
        if decision.side == "red":
            answer = make_bot("tactician", self.seed).answer(self.match.deciders_view(), decision)
            self.answers.append(answer)
        elif decision.topic == "down":
            answer = Choose("roll")
        else:
            answer = decision.always() if decision.policy else Pass()
        self.match.answer(answer)

    def play(self, until):
        while not until(self):
            self.step()
        return self

    def turn(self, letter="R"):
        """Plays that creature's next turn, in which the others before it pass, and gives its answers."""
        self.until(letter)
        self.answers, turn = [], self.state.turn
        return self.play(lambda _: self.result or self.state.turn != turn).answers

    def square(self, letter="R"):
        return self.creature(letter).square

    def targets(self, letter="R"):
        return [attack["target"] for attack in self.events("attack") if attack["actor"] == letter]


def won(match):
    return match.result == ("red", "objective")


def did(answers, kind):
    return any(isinstance(answer, kind) for answer in answers)
