"""House rule: in a contest each in turn makes the game's roll, and a success wears down an opponent's meter."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from solo.dice.roller import Roller
from solo.dice.rolling import roll
from solo.errors import SoloError, suggest
from solo.rules.common.fights import Beat
from solo.rules.common.forecast import Outcome
from solo.rules.custom.book import Book
from solo.rules.custom.commands import told
from solo.rules.custom.contenders import Clash, Contender, of_hero, of_opponent
from solo.rules.custom.formulas import dice_of
from solo.rules.custom.house import Number
from solo.rules.custom.rolls import STAT, Throw
from solo.rules.custom.sheet import as_sheet, fitted
from solo.rules.custom.source import find
from solo.rules.game import Deed, Hero, Opponent, Option
from solo.rules.vocabulary import Contest, Effect, Skill

ATTACK, GUARD, FLEE, YIELD = MOVES = ("attack", "guard", "flee", "yield")
HARMFUL = (Effect.HARM, Effect.SWEEP)


class Contests:
    state = Clash

    def __init__(self, book: Book) -> None:
        self.book, self.library = book, book.house.library

    def begin(
        self,
        kind: Contest,
        heroes: Sequence[Hero],
        allies: Sequence[Opponent],
        foes: Sequence[Opponent],
        skills: Sequence[Skill],
        edge: int,
        roller: Roller,
    ) -> Clash:
        book, arena = self.book, self.book.house.arena(kind)
        ours = [of_hero(book, arena, as_sheet(hero), skills) for hero in heroes]
        ours += [of_opponent(book, arena, ally, is_ours=True) for ally in allies]
        theirs = [of_opponent(book, arena, foe, is_ours=False) for foe in foes]
        return Clash(kind, (*theirs, *ours) if edge < 0 else (*ours, *theirs), edge)

    def heroes_standing(self, state: Clash) -> list[str]:
        return [each.name for each in state.standing(ours=True) if each.is_hero]

    def moves(self, state: Clash, hero: str) -> list[Option]:
        say, stat = self.book.house.say, state.called(hero).stat
        foes = sorted(state.standing(ours=False), key=lambda foe: foe.points)
        attacks = [
            Option(say(f"offer-{state.kind}", foe=foe.name, stat=stat), ATTACK + f" {foe.name}" * (len(foes) > 1))
            for foe in foes
        ]
        return [
            *attacks,
            *(Option(say(f"offer-{move}", stat=self.book.skills[Skill.ESCAPE]), move) for move in MOVES[1:]),
        ]

    def check_move(self, state: Clash, hero: str, move: str) -> None:
        verb, _, whom = " ".join(move.split()).partition(" ")
        foes = [foe.name for foe in state.standing(ours=False)]
        if verb.casefold() not in MOVES or (whom and verb.casefold() != ATTACK):
            raise SoloError(f"There is no move '{move}'.", suggest(verb, (*MOVES, "auto")))
        if whom and not find(whom, foes):
            raise SoloError(f"No foe called '{whom}' is standing.", suggest(whom, foes))

    def play_round(
        self, state: Clash, moves: Mapping[str, str], dice: Roller, roller: Roller
    ) -> tuple[Clash, list[Beat]]:
        playing = _Round(self.book, replace(state, round=state.round + 1), roller)
        for each in state.contenders:
            # A sheet may have been brought to 0 outside the contest.
            playing.fall(each.name)
            playing.change(each.name, guarding=moves.get(each.name, "").strip().casefold() == GUARD)
        for each in state.contenders:
            if not playing.state.called(each.name).out and playing.state.standing(ours=not each.is_ours):
                playing.turn(each.name, moves.get(each.name, ATTACK), dice if each.name in moves else roller)
        return playing.state, playing.beats

    def outcome(self, state: Clash) -> Outcome | None:
        if not state.standing(ours=False):
            return Outcome.WON
        if not state.standing(ours=True):
            ends = {each.out for each in state.contenders if each.is_ours}
            return next((end for end in (Outcome.ESCAPED, Outcome.YIELDED) if end in ends), Outcome.LOST)
        return Outcome.DRAW if state.round >= self.book.house[Number.ROUND_LIMIT] else None

    def _meter(self, state: Clash) -> str:
        return self.book.costs[self.book.house.arena(state.kind).cost].meter

    def standing(self, state: Clash) -> list[str]:
        meter = self._meter(state)
        return [f"{each.name}: {meter} {each.points}/{each.most}" for each in state.contenders if not each.out]

    def with_heroes(self, state: Clash, party: Sequence[Hero]) -> Clash:
        sheets, meter = {hero.name: as_sheet(hero) for hero in party}, self._meter(state)

        def updated(each: Contender) -> Contender:
            if not each.is_hero:
                return each
            if not (sheet := sheets.get(each.name)):
                return replace(each, out=each.out or Outcome.ESCAPED)
            most = self.book.scale.full(sheet.stats)[meter]
            return replace(each, stats=sheet.stats, points=sheet.meters[meter], most=most, prepared=sheet.prepared)

        return replace(state, contenders=tuple(map(updated, state.contenders)))

    def sheets(self, state: Clash, party: Sequence[Hero]) -> tuple[Hero, ...]:
        heroes, meter = {each.name: each for each in state.contenders if each.is_hero}, self._meter(state)
        return tuple(
            fitted(self.book, replace(sheet, meters=sheet.meters | {meter: each.points}, prepared=each.prepared))
            for sheet in map(as_sheet, party)
            if (each := heroes.get(sheet.name))
        )


class _Round:
    def __init__(self, book: Book, state: Clash, roller: Roller) -> None:
        self.book, self.state, self.roller = book, state, roller
        self.toll, self.big = book.costs[book.house.arena(state.kind).cost], book.house[Number.BIG_BONUS]
        self.beats: list[Beat] = []

    def change(self, name: str, **changes: Any) -> None:
        everyone = tuple(replace(each, **changes) if each.name == name else each for each in self.state.contenders)
        self.state = replace(self.state, contenders=everyone)

    def tell(self, key: str, deed: Deed | None = None, **words: object) -> None:
        self.beats.append(Beat(self.book.house.say(key, **words), deed))

    def turn(self, name: str, move: str, dice: Roller) -> None:
        actor, (verb, _, whom) = self.state.called(name), " ".join(move.split()).partition(" ")
        if verb.casefold() == GUARD:
            self.change(name, next_roll=self.big)
            self.tell("guards", who=name)
        elif verb.casefold() == YIELD:
            self.change(name, out=Outcome.YIELDED)
            self.tell("yields", Deed("yield", True, name, in_contest=True), who=name)
        elif verb.casefold() == FLEE:
            throw, line = self.throw(actor, self.book.skills[Skill.ESCAPE], 0, dice)
            self.change(name, out=Outcome.ESCAPED if throw.success else None)
            deed = Deed("escape", bool(throw.success), name, in_contest=True)
            self.tell("flees" if throw.success else "stays", deed, who=name, roll=line)
        else:
            foes = self.state.standing(ours=not actor.is_ours)
            usual = min(foes, key=lambda foe: foe.points) if actor.is_ours else self.roller.pick(foes)
            self.attack(actor, next((foe for foe in foes if find(whom, [foe.name])), usual), dice)

    def throw(self, actor: Contender, stat: str, steps: int, dice: Roller) -> tuple[Throw, str]:
        book, edge = self.book, self.state.edge * (1 if actor.is_ours else -1)
        steps += actor.next_roll + actor.prepared * self.big + (edge >= self.state.round)
        values = book.scale.values(actor.stats, {self.toll.meter: actor.points})
        rating = values.get(stat.casefold(), actor.stats.get(stat, book.scale.middle))
        placed = book.odds.placed(book.attack, values, rating, steps=steps)
        throw = placed.throw(dice)
        self.change(actor.name, next_roll=0, prepared=False)
        outcome = throw.band.name if throw.band else throw.total
        return throw, book.house.say("rolled", stat=stat, text=told(book, placed, throw), outcome=outcome)

    def attack(self, actor: Contender, target: Contender, dice: Roller) -> None:
        throw, line = self.throw(actor, actor.stat, actor.tool - target.armor - target.guarding * self.big, dice)
        deed = Deed(actor.deed, bool(throw.success), actor.name, target.name, in_contest=True)
        if not throw.success:
            self.tell("misses", deed, who=actor.name, foe=target.name, roll=line)
            return
        # A creature brings out its next ability on every second round.
        turn, is_odd = divmod(self.state.round, 2)
        ability = actor.abilities[(turn - 1) % len(actor.abilities)] if actor.abilities and not is_odd else None
        effect = ability.effect if ability else None
        hits = 1 + bool(throw.band and throw.band.set_up) + (effect is Effect.HARM)
        points = sum(self.harm(actor) for _ in range(hits))
        victims = self.state.standing(ours=target.is_ours) if effect is Effect.SWEEP else [target]
        foes = ", ".join(each.name for each in victims)
        self.tell("hits", deed, who=actor.name, foe=foes, roll=line, points=points, meter=self.toll.meter)
        if ability:
            self.use(ability.effect, ability.text, actor, target)
        for each in victims:
            self.change(each.name, points=max(0, each.points - points))
            self.fall(each.name)

    def harm(self, actor: Contender) -> int:
        book = self.book
        if not book.damage or self.state.kind is not Contest.PHYSICAL:
            return self.toll.points
        values = book.scale.values(actor.stats, {}) | {STAT: actor.stats.get(actor.stat, book.scale.middle)}
        return max(1, roll(dice_of(book.damage, values), self.roller).total)

    def use(self, effect: Effect, text: str, actor: Contender, target: Contender) -> None:
        if effect is Effect.RECOVER:
            self.change(actor.name, points=min(actor.most, actor.points + self.toll.points))
        elif effect is Effect.EXPOSE:
            self.change(actor.name, next_roll=1)
        elif effect not in HARMFUL:
            self.change(target.name, next_roll=target.next_roll - 1)
        key = effect if effect in (*HARMFUL, Effect.RECOVER, Effect.EXPOSE) else "hamper"
        self.tell(f"ability-{key}", text=text, who=actor.name, foe=target.name)

    def fall(self, name: str) -> None:
        if not (each := self.state.called(name)).points and not each.out:
            self.change(name, out=Outcome.LOST)
            self.tell("beaten", Deed(f"beaten-{self.state.kind}", True, name, in_contest=True), who=name)
