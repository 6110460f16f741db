"""Contests, as the shared `contest` and `act` commands run them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from solo.dice.roller import Roller
from solo.rules.common.fights import Beat
from solo.rules.common.forecast import Outcome
from solo.rules.game import Hero, Opponent, Option
from solo.rules.nine_powers_diceless import items
from solo.rules.nine_powers_diceless.book import Book
from solo.rules.nine_powers_diceless.contest import sides, tactics
from solo.rules.nine_powers_diceless.contest.model import CLOSE, Action, Fighter, Fray, Move, Split, Stance
from solo.rules.nine_powers_diceless.contest.moves import check_move, read_move
from solo.rules.nine_powers_diceless.contest.points import BIG, allotted, points
from solo.rules.nine_powers_diceless.contest.turns import Turn, shares
from solo.rules.nine_powers_diceless.ratings import MINOR_LOSSES
from solo.rules.nine_powers_diceless.sheet import Severity, as_sheet
from solo.rules.nine_powers_diceless.skills import Use
from solo.rules.vocabulary import Contest, Skill

OBSERVATIONS = {Use.PERCEPTION: "study", Use.LORE: "study", Use.WONDER: "awe", Use.INTUITION: "hunch"}


class Contests:
    state = Fray

    def __init__(self, book: Book) -> None:
        self.book, self.library = book, book.library

    def begin(
        self,
        kind: Contest,
        heroes: Sequence[Hero],
        allies: Sequence[Opponent],
        foes: Sequence[Opponent],
        skills: Sequence[Skill],
        edge: int,
        roller: Roller,
    ) -> Fray:
        return sides.begun(self.book, kind, heroes, allies, foes, skills, edge)

    def heroes_standing(self, state: Fray) -> list[str]:
        return [each.name for each in state.side(ours=True) if each.is_hero]

    def check_move(self, state: Fray, hero: str, move: str) -> None:
        check_move(self.book, state, state.named(hero), read_move(state, state.named(hero), move))

    def play_round(
        self, state: Fray, moves: Mapping[str, str], dice: Roller, roller: Roller
    ) -> tuple[Fray, list[Beat]]:
        chosen: dict[str, Move] = {}
        for ours in (True, False):
            side: dict[str, Move] = {}
            for each in state.side(ours=ours):
                if each.name in moves:
                    side[each.name] = read_move(state, each, moves[each.name])
                elif each.is_hero:
                    side[each.name] = tactics.sensible(self.book, state, each)
                else:
                    side[each.name] = tactics.improvised(self.book, state, each, side, roller)
            chosen |= side
        return Turn(self.book, state, chosen, {name: dice if name in moves else roller for name in chosen}).played()

    def outcome(self, state: Fray) -> Outcome | None:
        ours, theirs = state.side(ours=True), state.side(ours=False)
        if ours and theirs:
            return Outcome.DRAW if state.turn >= self.book.house("round-limit") else None
        if not theirs:
            return Outcome.WON if ours else Outcome.DRAW
        return next((each.left for each in state.fighters if each.left), Outcome.LOST)

    def standing(self, state: Fray) -> list[str]:
        say, lines = self.book.say, []
        for each in (*state.side(ours=True), *state.side(ours=False)):
            sheet, holder, most = each.sheet, state.holder(each), MINOR_LOSSES + each.padding
            notes = [
                say("track", minor=sheet.minor + each.dents, most=most, major=len(sheet.major), count=each.endurance)
            ]
            notes += [say("share-saved", number=each.carried.saved)] * bool(each.carried.saved)
            notes += [say("held", person=holder.name)] if holder else []
            lines.append(f"{each.name}: {', '.join(notes)}")
        return lines + [say("in-reserve", number=state.our_reserve)] * bool(state.our_reserve)

    def with_heroes(self, state: Fray, party: Sequence[Hero]) -> Fray:
        return sides.with_sheets(state, party)

    def sheets(self, state: Fray, party: Sequence[Hero]) -> tuple[Hero, ...]:
        """Minor losses end with the contest, and winning an argument gives leverage."""
        outcome, own = self.outcome(state), {each.name: each.sheet for each in state.fighters if each.is_hero}
        has_leverage = outcome is Outcome.WON and state.kind is Contest.SOCIAL
        return tuple(
            replace(
                hero,
                minor=0 if outcome else own[hero.name].minor,
                major=own[hero.name].major,
                inventory=own[hero.name].inventory,
                leverage=hero.leverage or has_leverage,
                prepared=False,
                reserve=0,
            )
            for hero in map(as_sheet, party)
            if hero.name in own
        )

    def moves(self, state: Fray, hero: str) -> list[Option]:
        fighter = state.named(hero)
        offered: dict[str, Option] = {}
        for option in (*self._skills(state, fighter), *self._others(state, fighter)):
            offered.setdefault(option.command, option)
        return list(offered.values())

    def _offer(self, fray: Fray, fighter: Fighter, key: str, move: Move) -> Option:
        split = allotted(fray, fighter, move, points(self.book, fray, fighter, move).effective)
        words = [str(move.use).lower(), move.target, f"{split.offence}/{split.defence}/{split.saved}"]
        words += [f"reserve {move.reserve}"] * bool(move.reserve) + [f"bravado {move.guess}".lower()] * bool(move.guess)
        text = shares(self.book, split) + self.book.say("with-reserve") * bool(move.reserve)
        label = self.book.say(f"offer-{key}", skill=move.use, foe=move.target, text=text, what=move.guess)
        return Option(label, " ".join(words))

    def _skills(self, fray: Fray, fighter: Fighter) -> Iterator[Option]:
        """A few of all that can be said: other ways to split the best skill, the next best, and one observation."""
        best = tactics.sensible(self.book, fray, fighter)
        foe, plain = fray.named(best.target), replace(best, reserve=0)
        yield self._offer(fray, fighter, "attack", best)
        for stance in (Stance.EVEN, Stance.AGGRESSIVE):
            yield self._offer(fray, fighter, "attack", replace(plain, share=stance))
        yield self._offer(fray, fighter, "wait", replace(plain, share=Stance.SAVING))
        if foe.habit:
            yield self._offer(fray, fighter, "bravado", replace(best, guess=foe.habit[-1], stake=BIG))
        for move, total in list(tactics.attacks_on(self.book, fray, fighter, foe).items())[1:2]:
            yield self._offer(fray, fighter, "attack", replace(move, share=Split(total - total // 2, total // 2)))
        for other in [each for each in fray.foes(fighter) if each is not foe][:2]:
            yield self._offer(fray, fighter, "attack", replace(plain, target=other.name, share=Stance.EVEN))
        looks = [Move(use=use, target=foe.name, share=Stance.AGGRESSIVE) for use in OBSERVATIONS if fray.observes(use)]
        look = max(looks, key=lambda move: points(self.book, fray, fighter, move).effective, default=None)
        if look and look.use:
            yield self._offer(fray, fighter, OBSERVATIONS[look.use], look)
        for friend in [each for each in fray.friends(fighter) if each.sheet.losses and fray.is_combat][:1]:
            yield self._offer(
                fray, fighter, "protect", Move(use=Use.PROTECT, target=friend.name, share=Stance.CAUTIOUS)
            )

    def _others(self, fray: Fray, fighter: Fighter) -> Iterator[Option]:
        say, sheet = self.book.say, fighter.sheet
        for friend in [each for each in fray.friends(fighter) if fray.is_combat and set(each.attacks) & {*CLOSE}][:1]:
            yield Option(say("offer-help", foe=friend.name), f"help {friend.name}")
        for item in sheet.inventory:
            if item.losses is not Severity.NONE and not (item.heals and items.cured(sheet, item.losses) == sheet):
                yield Option(say("offer-use", what=item.name), f"use {item.name}")
        if not fray.holder(fighter):
            count = points(self.book, fray, fighter, Move(Action.FLEE, Use.ESCAPE)).effective
            yield Option(say("offer-flee", number=count), Action.FLEE.value)
        yield Option(say("offer-yield"), Action.YIELD.value)
