"""Handing out items, and setting doors and windows."""

from tischrunde.core.decision import answer
from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.rulings.base import SQUARE, TARGET, Ruling, RulingField
from tischrunde.ctf.viewing.commons import scene_of
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.state import Dropped
from tischrunde.fifth.tables import labels_of
from tischrunde.fifth.terms import PUBLIC
from tischrunde.grid.squares import SQUARE_FEET, Square

LOOKS = {"open": Text("open"), "closed": Text("closed"), "locked": Text("locked"), "broken": Text("broken open")}

_ITEM = RulingField("item", Text("Item"), "choice", labels_of(ITEMS))


@answer("rule-give")
class GiveItem(Ruling):
    """It goes into the pack, which other teams cannot look into."""

    target: str = ""
    item: str = ""

    label = Text("Give an item")
    fields = (TARGET, _ITEM)

    def apply(self, contest: Contest) -> None:
        target = contest.creatures[self.target]
        target.gain(self.item, ITEMS[self.item].portion)
        contest.tell_only([target.side], "ruling", target=target.id, ruling=self.do, item=self.item)


@answer("rule-place")
class PlaceItem(Ruling):
    """It lies there like a dropped weapon. A treasure would not do, as all teams know where those are."""

    item: str = ""
    square: Square = ()

    label = Text("Put an item on a square")
    fields = (_ITEM, SQUARE)

    def apply(self, contest: Contest) -> None:
        contest.state.dropped.append(Dropped(self.item, self.square))
        # Whoever can reach it is offered to pick it up, even in the dark.
        near = (c for c in contest.creatures.values() if c.able and contest.reaches(c, self.square, 0, SQUARE_FEET))
        viewers = _viewers(contest, contest.board.bit[self.square]) | {creature.side for creature in near}
        _tell(contest, viewers, ruling=self.do, item=self.item, square=self.square)


@answer("rule-portal")
class SetPortal(Ruling):
    """A closed door is unlocked. A locked one still opens for the team whose HQ it belongs to."""

    portal: str = ""
    look: str = ""

    label = Text("Change a door or window")
    fields = (
        RulingField("portal", Text("Door or window"), "portal"),
        RulingField("look", Text("State"), "choice", LOOKS),
    )

    def unfit(self, contest: Contest) -> Text | None:
        look = contest.portal_looks[contest.board.portal_index[self.portal]]
        return Text("It is already {state}.", state=LOOKS[look]) if look == self.look else None

    def apply(self, contest: Contest) -> None:
        index, rules = contest.board.portal_index[self.portal], contest.scenario.terrain
        portal, beside = contest.state.portals[index], contest.board.beside_mask[index]
        viewers = _viewers(contest, beside)
        if portal.position == "broken":
            portal.hp = rules.window_hp if contest.board.portals[index].is_window else rules.door_hp
        portal.position = "open" if self.look == "open" else "broken" if self.look == "broken" else "closed"
        if portal.position == "closed":
            portal.locked = self.look == "locked"
            portal.pick_dc = portal.pick_dc or rules.door_pick_dc  # Shutters come without a lock.
        contest.changed()
        _tell(contest, viewers | _viewers(contest, beside), ruling=self.do, portal=self.portal, look=self.look)


def _viewers(contest: Contest, squares: int) -> set[str]:
    teams = {team for team in contest.members if contest.sight[team] & squares}
    return teams | {PUBLIC} if contest.state.commons and scene_of(contest).sight & squares else teams


def _tell(contest: Contest, viewers: set[str], **facts: object) -> None:
    contest.tell_only([team for team in contest.members if team in viewers], "ruling", **facts)
    if PUBLIC in viewers:
        contest.make_public()
