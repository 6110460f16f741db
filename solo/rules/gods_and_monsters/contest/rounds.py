"""Playing one round."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from solo.dice.roller import Roller
from solo.rules.common.fights import Beat
from solo.rules.game import Deed
from solo.rules.gods_and_monsters.ailments import Course, Route
from solo.rules.gods_and_monsters.book import ROUND_SECONDS, Archetype, Book
from solo.rules.gods_and_monsters.contest import moves
from solo.rules.gods_and_monsters.contest.contenders import Bout, Contender, Exit
from solo.rules.gods_and_monsters.contest.moves import Move, Verb
from solo.rules.gods_and_monsters.harm import split, struck
from solo.rules.gods_and_monsters.rolls import Record, chasing, die, doublings, rolled, target_for
from solo.rules.gods_and_monsters.scores import Ability
from solo.rules.gods_and_monsters.sheet import movement
from solo.rules.vocabulary import Contest, Effect, Skill
from solo.tables.english import capitalize, counted

LONE_SUCCESS, WIDER_MARGIN = 2, 1
DEEDS = {Contest.SOCIAL: "argue", Contest.CRAFTING: "craft"}


class Round(Record):
    """Each side acts in turn, the one with the edge first. `dice` are for the heroes who have declared a move."""

    def __init__(self, book: Book, bout: Bout, declared: Mapping[str, str], dice: Roller, roller: Roller) -> None:
        super().__init__(book, dice, roller)
        self.bout = bout
        self.declared = {each.name: moves.parsed(bout, each, declared[each.name]) for each in self._willing(declared)}
        self.deeds: dict[int, Deed] = {}
        self.engaged: list[str] = []

    def _willing(self, declared: Mapping[str, str]) -> list[Contender]:
        return [each for each in self.bout.contenders if each.name in declared and each.is_in]

    def play(self) -> tuple[Bout, list[Beat]]:
        # An exchange of words or craft has no first blow, so there the heroes always choose their ground.
        foes_first = self.bout.edge < 0 and self.bout.kind is Contest.PHYSICAL
        for name in [each.name for each in sorted(self.bout.contenders, key=lambda e: e.is_foe != foes_first)]:
            if (who := self.bout.called(name)).is_in and self.bout.facing(who) and name not in self.engaged:
                self._turn(who)
        beats = [Beat(line, self.deeds.get(index)) for index, line in enumerate(self.lines)]
        return replace(self.bout, rounds=self.bout.rounds + 1), beats

    def _tell(self, key: str, deed: str = "", success: bool = True, /, **words: Any) -> None:
        if deed:
            self.deeds[len(self.lines)] = Deed(deed, success, words["person"], words.get("foe", ""), in_contest=True)
        self.lines.append(capitalize(self.book.say("fights", key, **words)))

    def _change(self, name: str, **changes: Any) -> Contender:
        new = replace(self.bout.called(name), **changes)
        self.bout = replace(self.bout, contenders=tuple(new if e.name == name else e for e in self.bout.contenders))
        return new

    def _alter(self, name: str, **changes: Any) -> None:
        self._change(name, sheet=replace(self.bout.called(name).sheet, **changes))

    def _dice_of(self, who: Contender) -> Roller:
        return self.dice if who.name in self.declared else self.roller

    def _turn(self, who: Contender) -> None:
        move = self._move_of(who)
        stuck = next((effect for effect in (Effect.HOLD, Effect.DAZE) if who.has(effect)), None)
        if who.marks:
            self._change(who.name, marks={effect: left - 1 for effect, left in who.marks.items() if left > 1})
        if move.verb is Verb.YIELD:
            self._tell("yields", "yield", person=who.name)
            self._change(who.name, exit=Exit.YIELDED)
        elif stuck:
            self._tell("stuck", person=who.name, what=self.book.power(stuck).text)
        elif move.verb is Verb.DEFEND:
            self._tell("defends", "dodge", person=who.name)
        else:
            if who.sheet.concentrating:
                self.say("distracted", person=who.name)
            if who.sheet.concentrating or who.sheet.prepared:
                self._alter(who.name, concentrating=False, prepared=False)
            is_fight = self.bout.kind is Contest.PHYSICAL
            (self._flee if move.verb is Verb.FLEE else self._attack if is_fight else self._exchange)(who, move)
        stance = move.verb.value if move.verb in (Verb.DEFEND, Verb.FLEE) and not stuck else ""
        if stance != who.stance:
            self._change(who.name, stance=stance)

    def _move_of(self, who: Contender) -> Move:
        """Foes spread their blows, and the heroes' side goes for the weakest. A fallen target is replaced."""
        facing = moves.weakest_first(self.bout, who)
        foe = self.roller.pick(facing) if who.is_foe else facing[0]
        move = self.declared.get(who.name) or moves.ways(self.book, self.bout, who, foe)[0]
        return move if any(each.name == move.foe for each in facing) else replace(move, foe=foe.name)

    def _attack(self, who: Contender, move: Move) -> None:
        target = moves.to_hit(self.book, self.bout, who, move.skill, self.bout.called(move.foe))
        roll = rolled(target, self._dice_of(who))
        deed = "outdo" if move.verb is Verb.USE else "shoot" if move.skill is Skill.SHOOT else "strike"
        words = {"person": who.name, "foe": move.foe, "die": roll.die, "target": roll.target, "working": target.working}
        if not roll.success:
            self._tell("miss", deed, False, **words)
            return
        sides, bonus = moves.blow(self.book, who, move)
        points = max(1, die(self.roller, sides) + bonus)
        self._tell("blow", deed, **words, points=points)
        self._damage(move.foe, points)
        if who.venom and self.bout.called(move.foe).is_in:
            self._poison(move.foe, who.venom)
        rank = len(who.powers) - (roll.die - 1) // self.book.house("power-faces")
        if rank > 0 and self.bout.called(move.foe).is_in:
            self._use_power(who, rank, move.foe)

    def _damage(self, name: str, points: int) -> None:
        sheet = self.bout.called(name).sheet
        has_verve = sheet.archetype is Archetype.WARRIOR or bool(self.book.house("fight-verve"))
        loss = split(sheet, points, archetypal=has_verve)
        self._fell(self._change(name, sheet=struck(self, sheet, loss, deadly=self._can_die(name))))

    def _can_die(self, name: str) -> bool:
        """What becomes of a fallen stranger is for the story to say."""
        return self.bout.deadly and self.bout.called(name).sheet.archetype is not None

    def _fell(self, who: Contender) -> None:
        if not who.is_in:
            self.deeds[len(self.lines) - 1] = Deed("beaten-physical", True, who.name, in_contest=True)

    def _poison(self, name: str, venom: str) -> None:
        sheet = self.bout.called(name).sheet
        course = Course(self, sheet, self.book.ailments[venom], self.roller, deadly=self._can_die(name))
        course.expose(Route.FORCED)
        course.sum_up()
        victim = self._change(name, sheet=course.sheet)
        if course.minutes:
            self._mark(victim, Effect.HOLD, course.minutes * 60 // ROUND_SECONDS)
        self._fell(victim)

    def _mark(self, who: Contender, effect: Effect, rounds: int) -> None:
        self._change(who.name, marks=who.marks | {effect.value: max(rounds, who.marks.get(effect, 0))})

    def _use_power(self, who: Contender, rank: int, foe: str) -> None:
        power = who.powers[rank - 1]
        effect, rule, points = power.effect, self.book.power(power.effect), rank * self.book.house("power-points")
        self._tell("power", person=who.name, what=power.text)
        victims = self.bout.facing(who) if effect is Effect.SWEEP else [self.bout.called(foe)]
        for each in victims if rule.reaction else [self.bout.called(who.name)]:
            if rule.reaction and self.react(each.sheet, rule.reaction, self.roller):
                continue
            if effect in (Effect.HARM, Effect.SWEEP):
                self._damage(each.name, points)
            elif effect is Effect.STEAL:
                self._tell("robbed", person=each.name, points=(coins := min(points, each.sheet.coins)))
                self._alter(each.name, coins=each.sheet.coins - coins)
            elif effect is Effect.RECOVER:
                back = max(0, min(points, each.most_survival - each.sheet.survival))
                self._tell("recovers", person=each.name, points=back)
                self._alter(each.name, survival=each.sheet.survival + back)
            else:
                rounds = 1 if effect in (Effect.HOLD, Effect.DAZE) else rank + 1
                self._tell("marked", person=each.name, what=rule.text, time=counted(rounds, "round"))
                self._mark(each, effect, rounds)

    def _speed(self, who: Contender) -> int:
        spread = doublings(who.group) * self.book.figure("group-movement")
        return movement(self.book, who.sheet) + who.swiftness + spread

    def _flee(self, who: Contender, move: Move) -> None:
        """One roll of a chase, against the fastest foe."""
        foe = max(self.bout.facing(who), key=self._speed)
        ours, theirs = chasing(
            self.book,
            moves.to_prevail(self.book, self.bout, who, Skill.ESCAPE),
            self._speed(who),
            target_for(self.book, foe.sheet, Ability.AGILITY).plus(group=doublings(foe.group)),
            self._speed(foe),
        )
        is_clear = self.roll(ours, self._dice_of(who)).success > self.roll(theirs, self.roller).success
        self._tell("escaped" if is_clear else "cornered", "escape", is_clear, person=who.name)
        if is_clear:
            self._change(who.name, exit=Exit.FLED)

    def _exchange(self, who: Contender, move: Move) -> None:
        """The rulebook's contest, except that between two successes the wider margin counts for a little."""
        book, foe = self.book, self.bout.called(move.foe)
        answer = moves.ways(book, self.bout, foe, who)[0].skill
        own = self.roll(moves.to_prevail(book, self.bout, who, move.skill), self._dice_of(who))
        other = self.roll(moves.to_prevail(book, self.bout, foe, answer), self.roller)
        if foe.sheet.prepared:
            self._alter(foe.name, prepared=False)
        self.engaged += [foe.name] * foe.is_foe
        if not (own.success or other.success) or own.margin == other.margin:
            self._tell("even", DEEDS[self.bout.kind], False, person=who.name, foe=foe.name)
            return
        winner, loser = (who, foe) if own.margin > other.margin else (foe, who)
        points = min(loser.resolve, WIDER_MARGIN if own.success and other.success else LONE_SUCCESS)
        self._tell("shaken", DEEDS[self.bout.kind], person=winner.name, foe=loser.name, points=points)
        if not self._change(loser.name, resolve=loser.resolve - points).is_in:
            self._tell("outdone", f"beaten-{self.bout.kind}", person=loser.name)
            self._alter(loser.name, verve=0)
