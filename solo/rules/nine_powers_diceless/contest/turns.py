"""One turn of a contest. Every move takes effect at once, and is only told from the quickest skill to the slowest."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from solo.dice.roller import Roller
from solo.rules.common.fights import Beat
from solo.rules.common.forecast import Outcome
from solo.rules.game import Deed
from solo.rules.nine_powers_diceless import checks, items
from solo.rules.nine_powers_diceless.book import Book, Power, Upshot
from solo.rules.nine_powers_diceless.contest.model import (
    CLOSE,
    NOTICING,
    RANGED,
    Action,
    Carried,
    Fighter,
    Fray,
    Hold,
    Move,
    Split,
)
from solo.rules.nine_powers_diceless.contest.points import BIG, allotted, forced, points, shield_point, single_minded
from solo.rules.nine_powers_diceless.sheet import Grip, recovered, suffered
from solo.rules.nine_powers_diceless.skills import SKILLS, Use
from solo.rules.vocabulary import Contest

MOST_BRAVADO = 4
DEEDS = {
    **dict.fromkeys(RANGED, "shoot"),
    **dict.fromkeys((Use.WRESTLE, Use.DISARM), "wrestle"),
    Use.MELEE: "strike",
}
USUAL_DEEDS = {Contest.PHYSICAL: "outdo", Contest.SOCIAL: "argue", Contest.CRAFTING: "craft"}


def speed(move: Move) -> int:
    """Whatever uses no skill goes with Hearthwork, as items do."""
    return SKILLS.index((move.use or Use.HEARTHWORK).skill)


class Turn:
    """`fray` is the contest as the turn found it, and `now` the fighters as it changes them."""

    def __init__(self, book: Book, fray: Fray, moves: Mapping[str, Move], rollers: Mapping[str, Roller]) -> None:
        self.book, self.fray, self.rollers = book, fray, rollers
        self.moves = dict(sorted(moves.items(), key=lambda pair: speed(pair[1])))
        self.before = {each.name: each for each in fray.fighters}
        self.now = {name: replace(each, carried=Carried()) for name, each in self.before.items()}
        self.reserves = {True: fray.our_reserve, False: fray.their_reserve}
        self.beats: list[Beat] = []
        self.offence, self.defence = Counter[str](), Counter[str]()
        # The defence that earlier attacks have used up, and how many of them there were.
        self.worn, self.attacked = Counter[str](), Counter[str]()
        self.dealt, self.taken = Counter[str](), Counter[str]()

    def played(self) -> tuple[Fray, list[Beat]]:
        self._declare()
        bravado, helpers = self._bravado(), self._helpers()
        for name, move in self.moves.items():
            self._allot(name, move, {"bravado": min(bravado[name], MOST_BRAVADO), "ganging up": helpers[name]})
        for name, move in self.moves.items():
            if move.action is Action.USE:
                self._use_item(name, move)
            elif self.offence[name] and self.fray.observes(move.use):
                self._observe(name, move)
        self._attacks()
        for name, move in self.moves.items():
            self._close(name, move)
        fighters = tuple(self._released(each) for each in self.now.values())
        ours, theirs = self.reserves[True], self.reserves[False]
        after = replace(self.fray, fighters=fighters, our_reserve=ours, their_reserve=theirs, turn=self.fray.turn + 1)
        return after, self.beats

    def _say(self, key: str, deed: Deed | None = None, **words: object) -> None:
        self.beats.append(Beat(self.book.say(key, **words), deed))

    def _change(self, name: str, **changes: Any) -> None:
        self.now[name] = replace(self.now[name], **changes)

    def _carry(self, name: str, **changes: Any) -> None:
        self._change(name, carried=replace(self.now[name].carried, **changes))

    def _is_foe(self, name: str, other: str) -> bool:
        return bool(other) and self.before[name].is_ours != self.before[other].is_ours

    def _foe_of(self, name: str) -> str:
        """Someone who protects a friend strikes at whoever attacks that friend."""
        target = self.moves[name].target
        if self._is_foe(name, target):
            return target
        foes = [each.name for each in self.fray.foes(self.before[name])]
        return next((each for each in foes if self.moves[each].target == target), foes[0])

    def _declare(self) -> None:
        for name, move in self.moves.items():
            fighter = self.now[name]
            drawn = min(move.reserve, self.reserves[fighter.is_ours])
            self.reserves[fighter.is_ours] -= drawn
            self.moves[name] = replace(move, reserve=drawn)
            self._change(
                name,
                is_posing=move.action is Action.POSE,
                habit=(*fighter.habit[-1:], move.use) if move.use else (),
                hold=fighter.hold if move.use is Use.WRESTLE else None,
            )
        # A hold that is let go no longer binds the one who was held.
        self.fray = replace(
            self.fray, fighters=tuple(replace(each, hold=self.now[each.name].hold) for each in self.fray.fighters)
        )

    def _bravado(self) -> Counter[str]:
        bonus = Counter[str]()
        for name, move in self.moves.items():
            if move.guess:
                theirs = self.moves[move.target]
                is_right = move.guess is (Use.HEARTHWORK if theirs.action is Action.USE else theirs.use)
                bonus[name if is_right else move.target] += move.stake
                self._carry(move.target, was_read=is_right)
                key = "bravado-right" if is_right else "bravado-wrong"
                self._say(key, person=name, foe=move.target, skill=move.guess, number=move.stake)
        return bonus

    def _helpers(self) -> Counter[str]:
        counts = Counter(move.target for move in self.moves.values() if move.action is Action.HELP)
        return Counter(
            {
                name: max(0, count - self.before[self._foe_of(name)].sheet.talent(Use.PERCEPTION))
                for name, count in counts.items()
                if self.moves[name].use in CLOSE
            }
        )

    def _allot(self, name: str, move: Move, late: dict[str, int]) -> None:
        fighter = self.before[name]
        guard = {"shield": shield_point(self.fray, fighter, move.use), "hunch": fighter.carried.guard}
        self.defence[name] += sum(guard.values())
        if not move.use:
            if move.action in (Action.HELP, Action.POSE):
                is_idle = move.action is Action.HELP and self.moves[move.target].use not in CLOSE
                self._say("help-idle" if is_idle else move.action, person=name, foe=move.target)
            return
        rating = points(self.book, self.fray, fighter, move).plus(late)
        split = allotted(self.fray, fighter, move, rating.effective)
        extra = single_minded(self.fray, move.use, split)
        split = Split(split.offence + extra.offence, split.defence + extra.defence, split.saved)
        modifiers = rating.plus({"all in": extra.total}).modifiers
        is_shielding = bool(move.target) and not self._is_foe(name, move.target)
        sums = f" ({rating.base}, {', '.join(f'{why} {each:+}' for why, each in modifiers.items())})" * bool(modifiers)
        self._say(
            "declares-for" if is_shielding else "declares" if split.offence else "declares-alone",
            None if split.offence or move.action is Action.FLEE else self._guarding(name, move, is_shielding),
            person=name,
            foe=move.target,
            skill=f"{move.use} {split.total}{sums}",
            text=shares(self.book, split) + "".join(f", {why} {each:+}" for why, each in guard.items() if each),
        )
        offence, defence = (self._rolled(name, key, getattr(split, key)) for key in ("offence", "defence"))
        self.offence[name] = offence
        self.defence[move.target if is_shielding else name] += defence
        self._carry(name, saved=split.saved)

    def _guarding(self, name: str, move: Move, is_shielding: bool) -> Deed | None:
        if is_shielding:
            return Deed("protect", True, name, move.target, True)
        return Deed("dodge", True, name, move.target, True) if move.use is Use.ACROBATICS else None

    def _rolled(self, name: str, key: str, count: int) -> int:
        if not (count and self.before[name].sheet.dice):
            return count
        faces = checks.thrown(count, self.rollers[name])
        self._say("rolls", person=name, text=" ".join(map(str, faces)), number=checks.successes(faces), what=key)
        return checks.successes(faces)

    def _observe(self, name: str, move: Move) -> None:
        count = max(0, self.offence[name] - self.defence[move.target])
        if move.use in NOTICING:
            key = "study" if move.use is Use.PERCEPTION else "recall"
            self.reserves[self.now[name].is_ours] += count
        elif move.use is Use.WONDER:
            key = "awe"
            self._change(name, awe=self.now[name].awe | {move.target: count})
        else:
            key, count = "hunch", BIG * count
            self._carry(name, guard=count)
        deed = Deed(key, bool(count), name, move.target, True)
        self._say(key if count else "learns-nothing", deed, person=name, foe=move.target, number=count)

    def _past_defence(self, name: str, target: str, offence: int) -> int:
        """Defence is shared among attackers, but the Perception talent renews it against so many more of them."""
        defender, holder = self.before[target], self.fray.holder(self.before[target])
        if self.attacked[target] <= defender.sheet.talent(Use.PERCEPTION):
            self.worn[target] = 0
        self.attacked[target] += 1
        ignored = forced(self.fray, defender, self.moves[target]) if holder and holder.name != name else 0
        blocked = min(offence, max(0, self.defence[target] - self.worn[target] - ignored))
        self.worn[target] += blocked
        return offence - blocked

    def _attacks(self) -> None:
        """The heaviest meet the defence first. A half-sword waits for the rest, and extra turns come last of all."""
        attackers = [name for name, move in self.moves.items() if not self.fray.observes(move.use)]
        victors = [
            name
            for name in sorted(attackers, key=lambda each: (self.moves[each].half_sword, -self.offence[each]))
            if self.offence[name] and (not self.moves[name].half_sword or self.now[name].is_standing)
            if self._attack(name)
        ]
        for name in victors if self.fray.is_combat else ():
            for foe in (each.name for each in self.fray.foes(self.before[name])):
                if self.now[name].is_standing and self.now[foe].is_standing:
                    self._say("extra-turn", person=name)
                    if not self._strike(name, foe, self.offence[name]):
                        break

    def _attack(self, name: str) -> bool:
        """Whether it defeats anyone."""
        move, offence, first = self.moves[name], self.offence[name], self._foe_of(name)
        others = [each.name for each in self.fray.foes(self.before[name]) if each.name != first]
        sweeps = self.fray.is_combat and move.use is Use.MELEE and offence > 1
        blows = {first: offence} | dict.fromkeys(
            others[: sweeps * self.before[name].sheet.talent(Use.MELEE)], offence - 1
        )
        return sum(self._strike(name, target, force) for target, force in blows.items()) > 0

    def _strike(self, name: str, target: str, offence: int) -> bool:
        """Whether it defeats them."""
        move, victim = self.moves[name], self.now[target]
        assert move.use
        if not victim.is_standing and self.taken[target]:
            return False
        count = self._past_defence(name, target, offence)
        key = DEEDS.get(move.use, USUAL_DEEDS[self.fray.kind])
        deed = Deed(key, bool(count), name, target, True)
        if move.use in CLOSE:
            self._carry(target, is_engaged=True)
        if not count:
            self._say("blocked", deed, person=name, foe=target)
            return False
        self._carry(name, success=move.use, awe=max(self.now[name].carried.awe, self.before[name].awe.get(target, 0)))
        has_spare = victim.sheet.grip is Grip.PAIRED and not victim.weapons_lost
        if move.use is Use.DISARM and has_spare:
            self._change(target, weapons_lost=1)
            self._say("spare-weapon", foe=target)
            count -= 1
        self._hurt(name, target, count, deed)
        if not self.now[target].is_standing:
            return True
        if move.use is Use.DISARM and len(self.now[target].sheet.major) > len(victim.sheet.major):
            self._disarm(target)
        if move.use is Use.WRESTLE:
            self._grapple(name, target, move.hold)
        self._use_ability(name, target, count)
        return False

    def _disarm(self, target: str) -> None:
        victim = self.now[target]
        held = bool(victim.sheet.weapon) + (victim.sheet.grip in (Grip.SHIELD, Grip.PAIRED))
        if victim.weapons_lost < held:
            self._change(target, weapons_lost=victim.weapons_lost + 1)
            self._say("disarmed", foe=target)

    def _grapple(self, name: str, target: str, hold: int) -> None:
        if (theirs := self.before[target].hold) and theirs.whom == name:
            self._change(target, hold=None)
            self._say("breaks-free", person=name)
        if hold:
            self._change(name, hold=Hold(target, hold))
            self._say("holds", person=name, foe=target, number=hold)

    def _hurt(self, name: str, target: str, count: int, deed: Deed | None = None) -> None:
        """Unless the attacker has chosen, a major loss hinders the skill that the victim is using."""
        move, victim = self.moves[name], self.now[target]
        if not count:
            return
        dents = 0 if move.half_sword else min(count, victim.padding - victim.dents)
        hindered = move.hinder or self.moves[target].use or victim.attacks[0]
        sheet = suffered(victim.sheet, count - dents, hindered, victim.endurance)
        self._change(target, sheet=sheet, dents=victim.dents + dents)
        self.dealt[name] += count
        self.taken[target] += count
        kinds = {"dents": dents, "minor": sheet.minor - victim.sheet.minor}
        kinds["major"] = len(sheet.major) - len(victim.sheet.major)
        told = (self.book.say(f"loss-{key}", number=each, skill=hindered) for key, each in kinds.items() if each)
        self._say("hurts", deed, person=name, foe=target, text=", ".join(told) or self.book.say("loss-none"))

    def _use_ability(self, name: str, target: str, count: int) -> None:
        """The more losses a creature causes, the worse the ability that comes with them. Each is used once."""
        creature = self.now[name]
        if not creature.abilities:
            return
        ability = creature.abilities[min(count, len(creature.abilities)) - 1]
        self._change(name, abilities=tuple(each for each in creature.abilities if each is not ability))
        power = self.book.one(Power, ability.effect)
        need = max(1, max(creature.sheet.skills.values()) - self.book.house("ability-below"))
        elusion = dict.fromkeys(power.elusion, need)
        self._say("ability", person=name, text=ability.text, elusion=f" [{checks.written(elusion)}]" * bool(elusion))
        for victim in self.fray.foes(creature) if power.does is Upshot.SWEEP else [self.before[target]]:
            if checks.eludes(self.book, victim.sheet, elusion):
                self._say("eludes", foe=victim.name)
            elif power.does in (Upshot.LOSS, Upshot.SWEEP):
                self._hurt(name, victim.name, 1)
            elif power.does is Upshot.DISARM:
                self._disarm(target)
            elif power.does is Upshot.HINDER:
                self._carry(target, disadvantage=1)
                self._say("hindered-next", foe=target)
            elif power.does is Upshot.GUARD:
                self._carry(name, guard=BIG)
            else:
                self._recover(name)

    def _use_item(self, name: str, move: Move) -> None:
        item, user = items.item_named(self.now[name].sheet, move.item), self.now[name]
        self._change(name, sheet=items.used_once(user.sheet, item))
        self._say("uses", person=name, what=item.name)
        chosen = self.before[move.target]
        for target in (each.name for each in (self.fray.side(ours=chosen.is_ours) if item.area else [chosen])):
            victim = self.now[target]
            if item.heals:
                self._change(target, sheet=(sheet := items.cured(victim.sheet, item.losses)))
                self._say("cured", foe=target, number=victim.sheet.losses - sheet.losses)
            elif checks.eludes(self.book, self.before[target].sheet, items.elusion_of(item)):
                self._say("eludes", foe=target)
            else:
                self._hurt(name, target, items.harm_done(item, victim.sheet.losses + victim.dents, victim.bearable))

    def _recover(self, name: str) -> None:
        fighter = self.now[name]
        if fighter.sheet.minor:
            self._change(name, sheet=recovered(fighter.sheet, 1))
        elif fighter.dents:
            self._change(name, dents=fighter.dents - 1)
        else:
            return
        self._say("recovers", person=name)

    def _close(self, name: str, move: Move) -> None:
        foe = self.fray.foes(self.before[name])[0].name
        if not self.now[name].is_standing:
            self._say("defeated", Deed(f"beaten-{self.fray.kind}", True, name, foe, True), person=name)
        elif move.action is Action.YIELD:
            self._change(name, left=Outcome.YIELDED)
            self._say("yields", Deed("yield", True, name, foe, True), person=name)
        elif move.action is Action.FLEE:
            is_away = not self.taken[name]
            self._change(name, left=Outcome.ESCAPED if is_away else None)
            self._say("flees" if is_away else "caught", Deed("escape", is_away, name, foe, True), person=name)
        elif self.dealt[name] and not self.taken[name]:
            self._recover(name)

    def _released(self, fighter: Fighter) -> Fighter:
        is_over = fighter.hold and not self.now[fighter.hold.whom].is_standing
        return replace(fighter, hold=None) if is_over else fighter


def shares(book: Book, split: Split) -> str:
    told = [book.say(f"share-{key}", number=count) for key, count in vars(split).items() if count]
    return ", ".join(told) or book.say("share-none")
