"""The deeds that a creature can afford at this moment, each with the price of what it spends."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician.knowledge import castings, repertoire_of
from tischrunde.ctf.rehearsal.deeds import Deed
from tischrunde.ctf.rehearsal.kit import FALLEN
from tischrunde.ctf.rehearsal.repertoire import Repertoire, encores, repertoire
from tischrunde.ctf.rehearsal.scene import Scene
from tischrunde.ctf.rehearsal.trial import rehearse
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drop, Stow
from tischrunde.fifth.budget import Budget
from tischrunde.fifth.equipment.items import WEAPONS
from tischrunde.fifth.magic.casting import HIGHEST_SLOT, PACT_SLOT
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import Cost

SIDE_COSTS = (Cost.BONUS, Cost.FREE)
"""Those that leave the action free."""
_A_SLOT_LEVEL, _AN_ITEM, _A_STEP_MORE = 1.8, 2.0, 0.25
"""In hit points. Matches are short, so little is worth saving up."""
_ROUNDS_WITHOUT = 3

Scope = Literal["at-will", "harmless", "all"]
"""Which spells with a slot are wanted. The others need not be rehearsed yet."""


@dataclass(slots=True, eq=False)
class Entry:
    scene: Scene
    deed: Deed
    price: float
    first: Action | None = None
    """What must be done before it, such as freeing a hand."""
    times: int = 1
    great_spell: bool = False
    """A spell that cannot share a turn with one of a bonus action."""
    prepares: bool = False
    """It belongs before the turn's action."""
    marked: Deed | None = None
    """What it does to the creature that the actor's effects are about."""


@dataclass(slots=True, eq=False)
class Menu:
    main: str
    entries: list[Entry] = field(default_factory=list)
    blows: list[Entry] = field(default_factory=list)
    blasts: list[Entry] = field(default_factory=list)
    aids: list[Entry] = field(default_factory=list)
    tricks: list[Entry] = field(default_factory=list)


class Moment(NamedTuple):
    """All of a creature's turn so far that says what it can afford."""

    action: bool = True
    quick_action: bool = False
    bonus: bool = True
    interaction: bool = True
    attacks: int = 0
    attacked: bool = False
    light: bool = False
    cast_bonus_spell: bool = False
    cast_other_spell: bool = False
    marks: tuple[str, ...] = ()


def menu_of(situation: Situation, scope: Scope, fresh: bool = False) -> tuple[Menu, str]:
    """For what is left of this turn, or for a `fresh` one. Also the creature that the actor has marked."""
    own = situation.own
    known, marked = repertoire_of(situation)
    b, resources = own.budget, own.resources
    # The fields of a `Moment`, as a plain tuple: that is quicker to make, and most are only a key.
    moment = (
        ()
        if fresh
        else (
            b.action, b.quick_action, b.bonus, b.interaction, b.attacks, b.attacked, b.light_attack is not None,
            b.cast_bonus_spell, b.cast_other_spell, b.marks,
        )
    )  # fmt: skip
    left = (*map(resources.get, known.resources),)
    return _menu(known, scope, moment, left, (*own.weapons,), own.free_hands), marked


@lru_cache(4096)
def _menu(
    known: Repertoire,
    scope: Scope,
    moment: tuple[Any, ...],
    left: tuple[tuple[int, int] | None, ...],
    held: tuple[str, ...],
    free_hands: int,
) -> Menu:
    stock = {name: pair for name, pair in zip(known.resources, left, strict=True) if pair}
    menu, means = Menu(known.kit.main), _Means(known, scope, Moment(*moment), stock, held, free_hands)
    for entry in means.entries():
        deed = entry.deed
        menu.entries.append(entry)
        if deed.harm or (entry.marked and entry.marked.harm):
            (menu.blasts if deed.harm and deed.area else menu.blows).append(entry)
        elif deed.for_me or deed.for_friend:
            menu.aids.append(entry)
        elif deed.stabilises or deed.escapes or deed.cures or deed.gains_action or deed.hides or deed.frees_hands:
            menu.tricks.append(entry)
    return menu


def _lasts(deed: Deed) -> bool:
    return any(part and part.aftermath.kinds for part in (deed.harm, deed.for_me, deed.for_friend))


def price_of(deed: Deed, stock: Mapping[str, tuple[int, int]], sheet: Sheet) -> float:
    """The last slots of a level cost more than the first. All uses of a feature cost half a round's damage."""
    price = _AN_ITEM * deed.consumes / (1 + 3 * isinstance(deed.action, Attack))
    for name, count in deed.spends:
        left, most = stock.get(name) or (1, 1)
        if name == PACT_SLOT or name.startswith("slot-"):
            level = sheet.pact_slots[1] if name == PACT_SLOT else int(name.removeprefix("slot-"))
            price += count * level * _A_SLOT_LEVEL * (1.25 - left / most / 2)
        else:
            price += count * (1.5 + max(sheet.level, 1) / 2) / max(most, 1)
    return price


@dataclass(frozen=True)
class _Means:
    known: Repertoire
    scope: Scope
    moment: Moment
    stock: dict[str, tuple[int, int]]
    held: tuple[str, ...]
    free_hands: int

    def entries(self) -> Iterator[Entry]:
        known, moment = self.known, self.moment
        for scene in (*known.scenes, *self._castings(known, upcast=self.scope == "all")):
            if scene.after and not (moment.attacked and not moment.attacks):
                continue
            if (deed := rehearse(scene)) is None:
                continue
            if deed.alters:
                yield from () if known.altered or self.scope != "all" else self._altered(deed)
                continue
            free = encores(scene) if deed.marks else ()
            if free and all(mark in moment.marks for mark in deed.marks):
                yield from filter(None, (self._entry(encore, rehearse(encore)) for encore in free))
            elif entry := self._entry(scene, deed):
                entry.times += bool(free)
                yield entry

    def _castings(self, known: Repertoire, upcast: bool) -> Iterator[Scene]:
        if self.scope == "at-will":
            return
        pact = known.kit.role.sheet.pact_slots[1] * bool(self.stock.get(PACT_SLOT, (0, 0))[0])
        levels = [n for n in range(1, HIGHEST_SLOT + 1) if n == pact or self.stock.get(f"slot-{n}", (0, 0))[0]]
        for scene in castings(known, tuple(levels), upcast):
            if self.scope == "all" or not (isinstance(scene.action, Cast) and SPELLS[scene.action.spell].harmful):
                yield scene

    def _altered(self, pick: Deed) -> Iterator[Entry]:
        """The spells that become other ones by a free action."""
        kit = self.known.kit
        later = repertoire(kit._replace(effects=kit.effects + pick.alters, main=""))
        for scene in (*later.scenes, *self._castings(later, upcast=False)):
            altered = isinstance(scene.action, Cast) and scene.kit.effects
            if altered and (entry := self._entry(scene, rehearse(scene))):
                entry.first = entry.first or pick.action
                entry.price += _A_STEP_MORE
                yield entry

    def _entry(self, scene: Scene, deed: Deed | None) -> Entry | None:
        moment, stock, action, sheet = self.moment, self.stock, scene.action, scene.kit.role.sheet
        budget = Budget(*moment[:4], attacks=moment.attacks, marks=moment.marks)
        if deed is None or budget.purse(deed.cost) is None or (deed.gains_action and moment.action):
            return None
        by_slot = isinstance(action, Cast) and not action.via
        for name, count in deed.spends:
            if stock.get(name, (0, 0))[0] < count and not (by_slot and "slot" in name):
                return None
        entry = Entry(scene, deed, price_of(deed, stock, sheet))
        if isinstance(action, Cast):
            if any(effect.spell == action.spell for effect in self.known.kit.effects) and _lasts(deed):
                return None
            entry.great_spell = bool(SPELLS[action.spell].level) or deed.cost is not Cost.ACTION
            if (moment.cast_bonus_spell and entry.great_spell) or (moment.cast_other_spell and deed.cost is Cost.BONUS):
                return None
        if isinstance(action, Attack):
            if action.off_hand and not moment.light:
                return None
            if deed.cost is Cost.ATTACK:
                entry.times = moment.attacks or (deed.attacks if moment.action else 1)
        if deed.cost in SIDE_COSTS:
            effect = deed.harm or deed.for_me
            entry.prepares = entry.great_spell or bool(effect and effect.aftermath.mine > 0)
        if deed.silences:
            entry.price += sum(left for name, (left, _) in stock.items() if "slot" in name) * _A_SLOT_LEVEL / 4
        if any(effect.subject == FALLEN for effect in scene.kit.effects):
            entry.marked = rehearse(replace(scene, kit=scene.kit.marking()))
        return entry if self._find_hands(entry) else None

    def _find_hands(self, entry: Entry) -> bool:
        action, held, needed = entry.deed.action, self.held, entry.deed.hands
        weapon = action.weapon if isinstance(action, Attack) else ""
        draws = weapon in WEAPONS and WEAPONS[weapon].category != "natural" and weapon not in held
        if draws and not self.moment.interaction:
            return False
        spare = [item for item in held if item != weapon]
        lacking = needed - (weapon in held) - self.free_hands
        if lacking <= 0:
            return True
        if lacking > len(spare) or (weapon and entry.deed.cost is not Cost.ATTACK):
            return False
        stows = self.moment.interaction and not draws
        spare.sort(key=self._loss_of, reverse=stows)
        entry.first = (Stow if stows else Drop)(spare[0])
        entry.price += _A_STEP_MORE + sum(map(self._loss_of, spare[stows:lacking]))
        return True

    def _loss_of(self, weapon: str) -> float:
        """For some rounds it would have to make do with the next best of that kind."""
        rated, melee = self.known.weapons, bool(WEAPONS[weapon].reach)
        others = (
            worth
            for key, worth in rated.items()
            if key != weapon and key in WEAPONS and melee == bool(WEAPONS[key].reach)
            if "thrown" not in WEAPONS[key].properties
        )
        return _A_STEP_MORE + _ROUNDS_WITHOUT * max(rated[weapon] - max(others, default=0), 0)
