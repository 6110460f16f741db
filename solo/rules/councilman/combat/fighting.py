"""These rules' contests, as the shared `contest` and `act` play them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.common.fights import Beat
from solo.rules.common.forecast import Outcome
from solo.rules.councilman.book import Book
from solo.rules.councilman.combat import rounds
from solo.rules.councilman.combat.model import Fight, Fighter, State
from solo.rules.councilman.combat.moves import offered, parsed
from solo.rules.councilman.combat.opponents import sheet_for
from solo.rules.councilman.combat.ring import Ring
from solo.rules.councilman.sheet import Sheet, as_sheet, awake
from solo.rules.game import Hero, Opponent, Option
from solo.rules.vocabulary import Contest, Skill


class Combat:
    """One that `spares` begins contests in which no hero dies."""

    state = Fight

    def __init__(self, book: Book, *, spares: bool = False) -> None:
        self.book, self.library, self.spares = book, book.library, spares

    def begin(
        self,
        kind: Contest,
        heroes: Sequence[Hero],
        allies: Sequence[Opponent],
        foes: Sequence[Opponent],
        skills: Sequence[Skill],
        edge: int,
        roller: Roller,
    ) -> Fight:
        """The dead stay out of it, and it is refused if they are all there is."""
        book, party = self.book, list(map(as_sheet, heroes))
        sheets = [awake(sheet) for sheet in [each for each in party if not each.dead] or party]
        fighters = [Fighter(s.name, is_hero=True, resolve=self._resolve(s, book.house("resolve"))) for s in sheets]
        for is_foe, each in (*((False, ally) for ally in allies), *((True, foe) for foe in foes)):
            sheets.append(sheet := sheet_for(book, each, kind))
            resolve = self._resolve(sheet, book.house("resolve") if each.sheet else sheet.max_life)
            fighters.append(Fighter(each.name, is_foe, resolve=resolve, abilities=each.abilities))
        return Fight(kind, tuple(fighters), tuple(sheets), tuple(skills), edge, spares=self.spares)

    def _resolve(self, sheet: Sheet, base: int) -> int:
        return max(1, base + self.book.house("resolve-per-willpower") * sheet.bonus("willpower"))

    def _viewed(self, state: Fight) -> Ring:
        """For looking at, with dice that are never thrown."""
        return Ring(self.book, state, Roller(""))

    def heroes_standing(self, state: Fight) -> list[str]:
        return [each.name for each in state.fighters if each.is_hero and each.state.is_in_it]

    def moves(self, state: Fight, hero: str) -> list[Option]:
        return list(offered(self._viewed(state), hero))

    def check_move(self, state: Fight, hero: str, move: str) -> None:
        parsed(self._viewed(state), hero, move)

    def play_round(
        self, state: Fight, moves: Mapping[str, str], dice: Roller, roller: Roller
    ) -> tuple[Fight, list[Beat]]:
        ring, declared = Ring(self.book, state, roller), {}
        for name, text in moves.items():
            # A sheet may have been corrected since, so that the move can no longer be made.
            with suppress(SoloError):
                declared[name] = parsed(ring, name, text)
        rounds.play(ring, declared, dice)
        return ring.after(), ring.beats

    def outcome(self, state: Fight) -> Outcome | None:
        ours = [each.state for each in state.fighters if not each.is_foe]
        if not any(each.is_foe and each.state.is_in_it for each in state.fighters):
            return Outcome.WON
        if not any(each.is_in_it for each in ours):
            return Outcome.ESCAPED if State.FLED in ours else Outcome.YIELDED if State.YIELDED in ours else Outcome.LOST
        return Outcome.DRAW if state.round >= self.book.house("longest-contest") else None

    def standing(self, state: Fight) -> list[str]:
        ring, say = self._viewed(state), self.book.say

        def line(each: Fighter) -> str:
            marks = [f"{ring.held(each.name)} Advantage"] * (not each.is_foe)
            marks += [each.state.value] * (each.state is not State.STANDING)
            return say("standing", person=each.name, life=", ".join([ring.left_text(each.name), *marks]))

        lines = [line(each) for each in state.fighters if each.state.is_in_it]
        return [*lines, say("holds", person=say("gm"), number=ring.party.gm)]

    def with_heroes(self, state: Fight, party: Sequence[Hero]) -> Fight:
        now = {hero.name: as_sheet(hero) for hero in party}
        pairs = [
            self._corrected(state.kind, fighter, now.get(fighter.name, sheet)) if fighter.is_hero else (fighter, sheet)
            for fighter, sheet in zip(state.fighters, state.sheets, strict=True)
        ]
        return replace(state, fighters=tuple(pair[0] for pair in pairs), sheets=tuple(pair[1] for pair in pairs))

    def _corrected(self, kind: Contest, fighter: Fighter, sheet: Sheet) -> tuple[Fighter, Sheet]:
        """A hero who has been given Life stands up, and one who has lost it all is defeated."""
        is_down = fighter.state in (State.DEFEATED, State.UNSTABLE, State.UNCONSCIOUS)
        if kind is Contest.PHYSICAL and (is_down if sheet.life else fighter.state is State.STANDING):
            return replace(fighter, state=State.STANDING if sheet.life else State.DEFEATED), sheet
        return fighter, sheet

    def sheets(self, state: Fight, party: Sequence[Hero]) -> tuple[Hero, ...]:
        return tuple(sheet for each, sheet in zip(state.fighters, state.sheets, strict=True) if each.is_hero)
