"""Everyone's Advantage, and the GM's, while one command runs."""

from collections.abc import Iterable
from dataclasses import replace

from solo.errors import SoloError
from solo.rules.councilman.book import Book
from solo.rules.councilman.sheet import Sheet, as_sheet
from solo.rules.councilman.terms import GOOD_UNDER_PRESSURE
from solo.rules.game import Hero


class Party:
    """Sheets by name, as they now stand. The GM's Advantage is written on them, so that it lasts."""

    def __init__(self, book: Book, heroes: Iterable[Hero]) -> None:
        self.book = book
        self.sheets = {hero.name: as_sheet(hero) for hero in heroes}
        self._before = dict(self.sheets)

    def __getitem__(self, name: str) -> Sheet:
        return self.sheets[name]

    def put(self, sheet: Sheet) -> None:
        self.sheets[sheet.name] = sheet

    @property
    def changed(self) -> tuple[Sheet, ...]:
        return tuple(sheet for name, sheet in self.sheets.items() if sheet != self._before[name])

    @property
    def gm(self) -> int:
        return sum(sheet.gm_advantage for sheet in self.sheets.values())

    @property
    def gm_can_spare(self) -> bool:
        return self.gm > self.book.house("gm-reserve")

    def gm_gains(self, points: int) -> None:
        if points and self.sheets:
            first = next(iter(self.sheets.values()))
            self.put(replace(first, gm_advantage=first.gm_advantage + points))

    def gm_spends(self, points: int) -> None:
        for sheet in list(self.sheets.values()):
            if taken := min(points, sheet.gm_advantage):
                self.put(replace(sheet, gm_advantage=sheet.gm_advantage - taken))
                points -= taken

    def gains(self, name: str, points: int) -> None:
        self.put(replace(self[name], advantage=self[name].advantage + points))

    def spends(self, name: str, points: int) -> None:
        if points > (held := self[name].advantage):
            raise SoloError(
                f"That takes {points} Advantage, and {name} has {held}.",
                "A Very Good roll or a friend's help earns it.",
            )
        self.gains(name, -points)

    def recalls(self, name: str, experience: str) -> None:
        """Pay for an experience on the next roll, with a relic's own Advantage if there is one."""
        if self[name].recalled:
            raise SoloError(f"The next roll draws on “{self[name].recalled}” already.", "A roll takes one experience.")
        if relic := self[name].relic_for(experience):
            self.put(self[name].with_item(relic, replace(relic, spent=True)))
        else:
            self.spends(name, 1)
        self.put(replace(self[name], recalled=experience))

    def presses(self, name: str, side: Iterable[str]) -> int:
        """Good Under Pressure. The asking is used up whatever the answer."""
        if not self[name].ability(GOOD_UNDER_PRESSURE):
            raise SoloError(f"{name} is not Good Under Pressure.", "Buy it with `solo advance good under pressure`.")
        if self[name].pressed:
            raise SoloError(f"{name} has asked already this session.", "`solo refresh` begins another.")
        is_behind = self.gm > sum(self[each].advantage for each in side)
        self.put(replace(self[name], pressed=True))
        self.gains(name, gained := self[name].ability(GOOD_UNDER_PRESSURE) * is_behind)
        return gained
