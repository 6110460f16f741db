"""This rulebook's contests, as the shared `contest` and `act` run them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.common.fights import Beat
from solo.rules.common.forecast import Outcome
from solo.rules.game import Hero, Opponent, Option
from solo.rules.gods_and_monsters.book import Book
from solo.rules.gods_and_monsters.contest import moves
from solo.rules.gods_and_monsters.contest.contenders import Bout, Contender, Exit, bare, contender
from solo.rules.gods_and_monsters.contest.rounds import Round
from solo.rules.gods_and_monsters.sheet import as_sheet
from solo.rules.gods_and_monsters.showing import troubles
from solo.rules.vocabulary import Contest, Effect, Skill
from solo.tables.english import capitalize


class Bouts:
    """`deadly` holds for the contests that this begins."""

    state = Bout

    def __init__(self, book: Book, *, deadly: bool) -> None:
        self.book, self.library, self.deadly = book, book.library, deadly

    def begin(
        self,
        kind: Contest,
        heroes: Sequence[Hero],
        allies: Sequence[Opponent],
        foes: Sequence[Opponent],
        skills: Sequence[Skill],
        edge: int,
        roller: Roller,
    ) -> Bout:
        # A story must go on, so there the contest is simply lost.
        if self.deadly and heroes and not any(as_sheet(hero).is_awake for hero in heroes):
            raise SoloError("No hero is awake to take part.", "Use `solo rest`, or `solo hero set state awake`.")
        resolve = self.book.house("resolve")
        contenders = (
            *(Contender(sheet=bare(as_sheet(hero)), is_hero=True, resolve=resolve) for hero in heroes),
            *(contender(self.book, ally) for ally in allies),
            *(replace(contender(self.book, foe), is_foe=True) for foe in foes),
        )
        return Bout(kind=kind, contenders=contenders, skills=tuple(skills), edge=edge, deadly=self.deadly, rounds=0)

    def heroes_standing(self, state: Bout) -> list[str]:
        return [each.name for each in state.contenders if each.is_hero and each.is_in]

    def moves(self, state: Bout, hero: str) -> list[Option]:
        return moves.options(self.book, state, state.called(hero))

    def check_move(self, state: Bout, hero: str, move: str) -> None:
        moves.parsed(state, state.called(hero), move)

    def play_round(
        self, state: Bout, moves: Mapping[str, str], dice: Roller, roller: Roller
    ) -> tuple[Bout, list[Beat]]:
        return Round(self.book, state, moves, dice, roller).play()

    def outcome(self, state: Bout) -> Outcome | None:
        ours = [each for each in state.contenders if not each.is_foe]
        if not any(each.is_in for each in ours):
            exits = [each.exit for each in ours]
            return Outcome.ESCAPED if Exit.FLED in exits else Outcome.YIELDED if Exit.YIELDED in exits else Outcome.LOST
        if not state.facing(ours[0]):
            return Outcome.WON
        return Outcome.DRAW if state.rounds >= self.book.house("round-limit") else None

    def standing(self, state: Bout) -> list[str]:
        def line(who: Contender) -> str:
            sheet, marks = who.sheet, [self.book.power(Effect(effect)).text for effect in who.marks]
            body = [f"survival {sheet.survival}", *[f"verve {sheet.verve}"] * bool(sheet.verve)]
            meters = body if state.kind is Contest.PHYSICAL else [f"resolve {who.resolve}"]
            what = ", ".join([*meters, *troubles(sheet), *marks])
            return capitalize(self.book.say("fights", "standing", person=who.name, what=what))

        return [line(each) for each in state.contenders if each.is_in]

    def with_heroes(self, state: Bout, party: Sequence[Hero]) -> Bout:
        """One who has left the party fights on as an ally."""
        sheets = {hero.name: bare(as_sheet(hero)) for hero in party}
        contenders = (
            replace(each, sheet=sheets.get(each.name, each.sheet), is_hero=each.name in sheets)
            if each.is_hero
            else each
            for each in state.contenders
        )
        return replace(state, contenders=tuple(contenders))

    def sheets(self, state: Bout, party: Sequence[Hero]) -> tuple[Hero, ...]:
        fought = {each.name: each.sheet for each in state.contenders if each.is_hero}
        return tuple(
            replace(fought[h.name], description=h.description, background=h.background, ties=h.ties, threads=h.threads)
            for h in party
            if h.name in fought
        )
