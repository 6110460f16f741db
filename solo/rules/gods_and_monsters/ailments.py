"""Poison, sickness and drink: catching an ailment, suffering it, and throwing it off."""

from dataclasses import replace
from enum import StrEnum

from solo.dice.notation import parse
from solo.dice.roller import Roller
from solo.dice.rolling import roll
from solo.rules.gods_and_monsters.book import Ailment
from solo.rules.gods_and_monsters.harm import hurt
from solo.rules.gods_and_monsters.rolls import Record, duration
from solo.rules.gods_and_monsters.scores import Reaction
from solo.rules.gods_and_monsters.sheet import Affliction, Loss, Sheet, State
from solo.tables.english import counted


class Route(StrEnum):
    """How an ailment reaches its victim."""

    TAKEN = "taken"
    HIDDEN = "hidden"
    FORCED = "forced"


REACTIONS = {Route.TAKEN: Reaction.HEALTH, Route.HIDDEN: Reaction.PERCEPTION, Route.FORCED: Reaction.EVASION}


class Course:
    """One ailment at work on one victim, whose `sheet` it keeps up to date. The totals are of this course alone."""

    def __init__(
        self, record: Record, sheet: Sheet, ailment: Ailment, dice: Roller, *, bonus: int = 0, deadly: bool = True
    ) -> None:
        self.record, self.sheet, self.ailment = record, sheet, ailment
        self.dice, self.bonus, self.deadly = dice, bonus, deadly
        self.doses = self.injuries = self.minutes = self.times = 0

    @property
    def affliction(self) -> Affliction | None:
        return next((each for each in self.sheet.ailments if each.name == self.ailment.key), None)

    def expose(self, route: Route, times: int = 1) -> None:
        """For more than one action time, it is inescapable. A chronic one then grows stronger, and keeps its hold."""
        for time in range(times):
            if self.sheet.state is State.DYING:
                return
            self.times += 1
            strength = self.ailment.strength + time * self.ailment.chronic
            taken = self.record.book.figure("ailment-taken") * (route is Route.TAKEN and not time)
            has_hold = time and self.affliction
            if has_hold or not self._resists(REACTIONS[route], strength, taken):
                self._dose()
        if not self.doses:
            self.record.say("resisted", what=self.ailment.key)

    def fight_off(self, times: int) -> None:
        """A health roll for each action time, against a strength that fades."""
        for _ in range(times):
            if not (affliction := self.affliction) or self.sheet.state is State.DYING:
                return
            self.times += 1
            if self._resists(Reaction.HEALTH, self.ailment.strength - affliction.faded - 1):
                self._keep(None)
                self.record.say("thrown-off", person=self.sheet.name, what=self.ailment.key)
            else:
                self._keep(replace(affliction, faded=affliction.faded + 1))
                self._dose()

    def sum_up(self) -> None:
        ailment, say, name = self.ailment, self.record.say, self.sheet.name
        if self.minutes:
            say("laid-low", person=name, what=ailment.text, time=counted(self.minutes, "minute"))
        if (affliction := self.affliction) and self.sheet.state is not State.DYING:
            say("ailing", person=name, what=ailment.text, time=duration(ailment.seconds))
            if ailment.hinders:
                say("hindered", points=-affliction.doses, what=", ".join(ailment.hinders))

    def _resists(self, reaction: Reaction, strength: int, taken: int = 0) -> bool:
        return self.record.react(self.sheet, reaction, self.dice, potency=-strength, taken=-taken, bonus=self.bonus)

    def _dose(self) -> None:
        ailment, record = self.ailment, self.record
        record.say("dose", time=duration(self.times * ailment.seconds), what=ailment.key)
        injuries, minutes = (max(0, roll(parse(e), record.roller).total) for e in (ailment.injuries, ailment.minutes))
        self.doses, self.injuries, self.minutes = self.doses + 1, self.injuries + injuries, self.minutes + minutes
        self.sheet = hurt(record, self.sheet, Loss(injuries=injuries), deadly=self.deadly)
        if ailment.chronic:
            so_far = self.affliction or Affliction(ailment.key, 0)
            self._keep(replace(so_far, doses=so_far.doses + 1))

    def _keep(self, affliction: Affliction | None) -> None:
        others = [each for each in self.sheet.ailments if each.name != self.ailment.key]
        self.sheet = replace(self.sheet, ailments=(*others, *filter(None, [affliction])))
