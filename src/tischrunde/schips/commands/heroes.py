"""Heroes come, go and are kept up to date."""

from dataclasses import field
from typing import Annotated, Any

from pydantic import Field

from tischrunde.core.decision import answer
from tischrunde.core.text import Text
from tischrunde.schips import limits
from tischrunde.schips.commands.base import NOT_OPEN, Command, HeroCommand
from tischrunde.schips.commands.fight import leave
from tischrunde.schips.effects.lasting import grant
from tischrunde.schips.hero import BLESSING, Boon, Hero
from tischrunde.schips.party import MAX_HEROES
from tischrunde.schips.rolls import NightRoll
from tischrunde.schips.scene import Scene
from tischrunde.schips.sheet import Sheet
from tischrunde.schips.state import State, sheet_flaw
from tischrunde.schips.terms import (
    ENERGIES,
    GAME_MASTER,
    REGULAR,
    Condition,
    Energy,
    Level,
    Points,
    Status,
)


@answer("add-hero")
class AddHero(Command):
    sheet: Sheet

    def refusal(self, state: State) -> Text | None:
        if len(state.heroes) >= MAX_HEROES:
            return Text("A table seats at most {most} heroes.", most=MAX_HEROES)
        return sheet_flaw(self.sheet, state.lore)

    def perform(self, state: State, scene: Scene) -> None:
        state.heroes_made += 1
        pool = [REGULAR] * self.sheet.schips
        hero = Hero(id=f"hero-{state.heroes_made}", sheet=self.sheet, pool=pool, energies=self.sheet.energies)
        state.heroes[hero.id] = hero
        scene.tell("joined", hero)


@answer("edit-hero")
class EditHero(HeroCommand):
    """A new sheet. If it has a new demon pact, the hero enters that pact."""

    sheet: Sheet

    def permits(self, state: State, seat: str) -> bool:
        # A player may enter a demon pact, but only the game master ends or changes one.
        old = state.heroes[seat].sheet if seat in state.heroes else None
        escapes = old is not None and old.patron is not None and old.pact != self.sheet.pact
        return super().permits(state, seat) and not escapes

    def objection(self, state: State, hero: Hero) -> Text | None:
        return sheet_flaw(self.sheet, state.lore)

    def busy(self, hero: Hero) -> Text | None:
        return None if hero.dead else super().busy(hero)

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        old, new = hero.sheet, self.sheet
        hero.sheet = new
        # What was spent stays spent.
        spent = {energy: most - hero.energies[energy] for energy, most in old.energies.items()}
        floors = {energy: min(hero.energies.get(energy, 0), 0) for energy in new.energies}
        hero.energies = {key: max(most - spent.get(key, 0), floors[key]) for key, most in new.energies.items()}
        while hero.room < 0:
            hero.pool.pop(hero.pool.index(REGULAR) if REGULAR in hero.pool else -1)
        hero.end_deal_if_full()
        if state.fight and (fighter := state.fight.fighter(hero.id)):
            fighter.name = new.name
        changed = [name for name in Sheet.model_fields if getattr(old, name) != getattr(new, name)]
        # The others are not told of a change that is only a pact.
        (scene.whisper if changed == ["pact"] else scene.tell)("edited", hero, schips=new.schips)
        if new.patron and new.pact != old.pact:
            # A deeper pact with the same patron leaves only the patron's own Schips as they are.
            kept = (REGULAR, old.patron) if new.patron == old.patron else (REGULAR,)
            converted = sum(kind not in kept for kind in hero.pool)
            hero.pool = [kind if kind in kept else REGULAR for kind in hero.pool]
            scene.whisper("pact", hero, entity=new.patron, converted=converted, makel=hero.has_makel)


@answer("remove-hero")
class RemoveHero(HeroCommand):
    master_only = bookkeeping = True

    def warning(self, state: State) -> Text:
        return Text("{name} leaves the table, and their link stops working.", name=state.heroes[self.hero].name)

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        leave(state, scene, hero.id)
        del state.heroes[hero.id]
        scene.tell("left", hero)


@answer("adjust-hero")
class Adjust(HeroCommand):
    """Wounds, spent energy, Zustände and statuses, as play brings them."""

    energies: dict[Energy, Points] = field(default_factory=dict)
    conditions: dict[Condition, Level] = field(default_factory=dict)
    statuses: dict[Status, bool] = field(default_factory=dict)

    bookkeeping = True

    def objection(self, state: State, hero: Hero) -> Text | None:
        for energy, points in self.energies.items():
            if energy not in hero.energies:
                return Text("The sheet has no such value.")
            if not (span := hero.span_of(energy)).allows(points):
                return Text("{value} goes from {least} to {most}.", value=ENERGIES[energy], **span._asdict())
        return None

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        before: dict[str, Any] = {**hero.energies, **hero.conditions, **dict.fromkeys(hero.statuses, True)}
        wanted = {**self.energies, **self.conditions, **self.statuses}
        hero.energies |= self.energies
        hero.conditions = {key: level for key, level in (hero.conditions | self.conditions).items() if level}
        hero.statuses = [key for key, held in (dict.fromkeys(hero.statuses, True) | self.statuses).items() if held]
        if changes := {key: [before.get(key, 0), new] for key, new in wanted.items() if new != before.get(key, 0)}:
            scene.tell("adjusted", hero, changes=changes)


@answer("correct-hero")
class Correct(HeroCommand):
    """The game master sets the books right. Not even this lifts a pool above its maximum."""

    pool: tuple[str, ...] | None = None
    penalty: Annotated[int, limits.PENALTY.field] | None = None
    marked: bool | None = None
    dead: bool | None = None

    master_only = bookkeeping = True

    def objection(self, state: State, hero: Hero) -> Text | None:
        if self.pool is not None and len(self.pool) > hero.sheet.schips:
            return Text("{name} can hold at most this many Schips: {count}.", name=hero.name, count=hero.sheet.schips)
        return state.lore.unknown_schip(list(self.pool or ()))

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        pool = None if self.pool is None else list(self.pool)
        wanted: dict[str, Any] = {"pool": pool, "penalty": self.penalty, "marked": self.marked, "dead": self.dead}
        changes = {
            key: [getattr(hero, key), new] for key, new in wanted.items() if new not in (None, getattr(hero, key))
        }
        for key, (_, new) in changes.items():
            setattr(hero, key, new.copy() if isinstance(new, list) else new)
        if "pool" in changes:
            hero.substitution = hero.deal = None
        if hero.dead:
            hero.camp = hero.substitution = None
            hero.roll = None if isinstance(hero.roll, NightRoll) else hero.roll
        if hero.locked_out:
            hero.boons = [boon for boon in hero.boons if boon.source != BLESSING]
        public = {key: change for key, change in changes.items() if key in ("penalty", "dead")}
        if "pool" in changes and len(changes["pool"][0]) != len(hero.pool):
            public["count"] = [len(changes["pool"][0]), len(hero.pool)]
        if public:
            scene.tell("corrected", hero, changes=public, secret={"changes": changes})
        elif changes:
            scene.whisper("corrected", hero, changes=changes)


@answer("bless")
class Bless(HeroCommand):
    """A helpful liturgy or blessing on this hero, from the game master or from a hero with KaP."""

    what: Annotated[str, Field(max_length=80)] = ""
    lep: Annotated[int, limits.HEALING.field] = 0
    bonus: Annotated[int, limits.BLESSING_BONUS.field] = 0
    """On the next check."""

    bookkeeping = True

    def permits(self, state: State, seat: str) -> bool:
        priest = state.heroes.get(seat)
        return seat == GAME_MASTER or (priest is not None and priest.can_bless)

    def objection(self, state: State, hero: Hero) -> Text | None:
        if hero.dead:
            return Text("{name} is dead.", name=hero.name)
        if hero.locked_out:
            return Text(
                "Liturgies and blessings do nothing for {name} until Schips regenerate regularly.", name=hero.name
            )
        return None

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        healed = min(self.lep, hero.sheet.lep - hero.energies["lep"])
        hero.energies["lep"] += healed
        priest = state.heroes.get(scene.actor)
        scene.tell("blessed", hero, what=self.what, lep=healed, priest=priest and priest.name)
        if self.bonus:
            grant(scene, hero, Boon(source=BLESSING, bonus={"check": self.bonus}))


@answer("dismiss-boon")
class Dismiss(HeroCommand):
    """Ends a boon whose time has passed."""

    source: str

    bookkeeping = True

    def permits(self, state: State, seat: str) -> bool:
        use = state.lore.uses.get(self.source)
        inflicted = use is not None and use.effect.on == "other"
        return seat == GAME_MASTER or (seat == self.hero and not inflicted)

    def objection(self, state: State, hero: Hero) -> Text | None:
        return None if any(boon.source == self.source for boon in hero.boons) else NOT_OPEN

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        hero.boons.remove(next(boon for boon in hero.boons if boon.source == self.source))
        scene.tell("dismissed", hero, use=self.source)
