"""What all the generators' commands do alike."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from solo.cli.options import count_option, json_option, seed_option, seed_or_new, tables_option
from solo.cli.output import print_json, print_template, remark
from solo.dice.roller import Roller, ScriptedRoller
from solo.render.results import View, result_view
from solo.rules.ruleset import RULESETS, ruleset
from solo.story.storyteller import Storyteller
from solo.tables.library import Library

Make = Callable[[Storyteller], Any]


@dataclass
class Batch:
    """The results that the shared options ask for."""

    library: Library
    seed: str
    is_new_seed: bool
    count: int
    as_json: bool

    def teller(self, faces: list[int] | None = None) -> Storyteller:
        if faces is not None and self.count > 1:
            raise click.UsageError("--dice gives the faces of one roll, so it cannot go with -n.")
        dice = Roller(self.seed) if faces is None else ScriptedRoller(faces, self.seed)
        return Storyteller(self.library, ruleset(RULESETS[0], self.library), dice)

    def views(self, make: Make, faces: list[int] | None = None) -> Iterator[View]:
        teller = self.teller(faces)
        for _ in range(self.count):
            teller.begin()
            result = make(teller)
            teller.dice.finish()
            yield {**result_view(result, teller.referents), "seed": self.seed}

    def print(
        self, name: str, make: Make, faces: list[int] | None = None, *, spaced: bool = True, **shared: Any
    ) -> None:
        """Each result through the template of this `name`, a blank line apart if `spaced`. `shared` goes into each."""
        for index, view in enumerate(self.views(make, faces)):
            if self.as_json:
                print_json({**view, **shared})
            else:
                sys.stdout.write("\n" * (spaced and index > 0))
                print_template(f"{name}.txt.j2", result={**view, **shared})
        self.show_seed()

    def show_seed(self) -> None:
        if self.is_new_seed and not self.as_json:
            remark(f"seed {self.seed}")


def generator(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --seed, -n, --json and --tables, and hand it a `Batch` in their place."""

    @seed_option
    @count_option
    @json_option
    @tables_option
    @wraps(command)
    def with_batch(seed: str | None, count: int, as_json: bool, packs: tuple[Path, ...], **options: Any) -> None:
        library = Library(packs)
        command(Batch(library, seed_or_new(seed, library), seed is None, count, as_json), **options)

    return with_batch
