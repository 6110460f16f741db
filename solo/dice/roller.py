"""The one source of chance."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from solo.errors import SoloError

T = TypeVar("T")


class WrongFaces(SoloError):
    """The faces that were given do not fit these `dice`."""

    def __init__(self, what: str, mend: str, dice: Sequence[str]) -> None:
        super().__init__(what, mend)
        self.dice = dice


class Roller:
    """Seeded chance. `roll` throws a game's dice; the other methods choose content, from a stream of their own.

    Everything is built on `random()` with a string seed, the only part of `random` that Python promises to keep.
    """

    def __init__(self, seed: str) -> None:
        self.seed = seed
        self._dice = _stream("roll", seed).random
        self.content = _stream("pick", seed).random

    def fork(self, label: str) -> "Roller":
        """An independent roller for one decision, so that making or skipping it disturbs no other."""
        return Roller(f"{self.seed}/{label}")

    def roll(self, faces: range, name: str) -> int:
        """One face of the die that players call `name`."""
        return faces[int(self._dice() * len(faces))]

    def finish(self) -> None:
        """Call this before using a roll. Seeded dice always fit."""

    def pick(self, options: Sequence[T], weights: Iterable[float] | None = None) -> T:
        if weights is None:
            return options[int(self.content() * len(options))]
        ends = list(accumulate(weights))
        return options[bisect_right(ends, self.content() * ends[-1], hi=len(ends) - 1)]

    def chance(self, probability: float) -> bool:
        return self.content() < probability

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self.content())


class ScriptedRoller(Roller):
    """Takes the faces that a player rolled at the table. Content is still picked by the seed."""

    def __init__(self, faces: Sequence[int], seed: str = "") -> None:
        super().__init__(seed)
        self._faces = faces
        self._asked: list[str] = []
        self._misfit = ""

    def roll(self, faces: range, name: str) -> int:
        self._asked.append(name)
        if len(self._asked) <= len(self._faces):
            face = self._faces[len(self._asked) - 1]
            if face in faces:
                return face
            self._misfit = self._misfit or f"A {name} has no face {face}."
        # The roll goes on with a stand-in, so that `finish` can name every die that it needs.
        return faces[0]

    def finish(self) -> None:
        """Refuse the roll unless the faces fitted its dice exactly."""
        given, needed = len(self._faces), len(self._asked)
        if self._misfit or given != needed:
            count = f"This roll takes {needed} {'face' if needed == 1 else 'faces'}, not {given}."
            mend = f"Give one face for each of: {', '.join(self._asked)}." if needed else "Leave out --dice."
            raise WrongFaces(self._misfit or count, mend, self._asked)


def _stream(kind: str, seed: str) -> Random:
    return Random(f"{kind}:{seed}".encode("utf-8", "backslashreplace").decode())
