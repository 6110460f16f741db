"""What all the generators' commands do alike."""

import sys
from collections.abc import Callable, Iterator
from functools import cached_property, partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from solo.cli.context import (
    campaign_folder,
    campaign_option,
    campaign_options,
    chosen_rules,
    library_for,
)
from solo.cli.listener import publish
from solo.cli.options import count_option, json_option, seed_option, seed_or_new, tables_option
from solo.cli.output import print_json, print_template, remark
from solo.dice.roller import Roller, ScriptedRoller
from solo.render.results import View, result_view
from solo.rules.ruleset import Ruleset, ruleset
from solo.story.setting import WHOLE, Pointed, is_pointed, whole_result
from solo.story.storyteller import Storyteller

if TYPE_CHECKING:
    from solo.campaign.draft import Draft

Make = Callable[[Storyteller], Any]
# The same, for a result that draws on a campaign or changes it.
Play = Callable[["Draft"], Any]


class Batch:
    """The results that the shared options ask for. `folder` is the campaign's, if there is one."""

    def __init__(
        self, seed: str | None = None, count: int = 1, as_json: bool = False, packs: tuple[Path, ...] = ()
    ) -> None:
        self.given_seed, self.count, self.as_json = seed, count, as_json
        self.folder = campaign_folder()
        self.library = library_for(self.folder, packs)

    @cached_property
    def rules(self) -> Ruleset:
        return ruleset(chosen_rules(self.folder), self.library)

    @cached_property
    def seed(self) -> str:
        return seed_or_new(self.given_seed, self.library)

    @property
    def is_logged(self) -> bool:
        return self.folder is not None and self.count == 1

    def check_faces(self, faces: list[int] | None) -> None:
        if faces is not None and self.count > 1:
            raise click.UsageError("--dice gives the faces of one roll, so it cannot go with -n.")

    def teller(self, faces: list[int] | None = None) -> Storyteller:
        self.check_faces(faces)
        dice = Roller(self.seed) if faces is None else ScriptedRoller(faces, self.seed)
        return Storyteller(self.library, self.rules, dice)

    def views(self, make: Make, faces: list[int] | None = None, play: Play | None = None) -> Iterator[View]:
        """None of them is logged."""
        if self.folder and play:
            from solo.cli.playing import rehearsal

            self.check_faces(faces)
            draft = rehearsal(self)
            teller = draft.teller

            def make(_: Storyteller) -> Any:
                draft.events.clear()
                return play(draft)

        else:
            teller = self.teller(faces)
        for _ in range(self.count):
            teller.begin()
            result = make(teller)
            teller.dice.finish()
            yield {**result_view(result, teller.referents), "seed": self.seed}

    def print(
        self,
        name: str,
        make: Make,
        faces: list[int] | None = None,
        *,
        spaced: bool = True,
        play: Play | None = None,
        then: Play | None = None,
        **shared: Any,
    ) -> None:
        """Each result through the template of this `name`, a blank line apart if `spaced`. `shared` goes into each.

        In a campaign, `play` takes the place of `make`, and `then` follows a result that is logged.
        """
        if name in WHOLE and is_pointed(self.library, WHOLE[name]):
            # A campaign's scene still has to be opened, which `play` sees to.
            make, play, name = partial(_pointed, name), play if name == "scene" else None, "pointed"
        if self.is_logged:
            from solo.cli.playing import log_result

            log_result(self, name, play or (lambda draft: make(draft.teller)), faces, then, shared)
            return
        for index, view in enumerate(self.views(make, faces, play)):
            publish({**view, **shared})
            if self.as_json:
                print_json({**view, **shared})
            else:
                sys.stdout.write("\n" * (spaced and index > 0))
                print_template(f"{name}.txt.j2", result={**view, **shared})
        self.show_seed()

    def show_seed(self) -> None:
        if self.given_seed is None and not self.as_json:
            remark(f"seed {self.seed}")


def _pointed(generator: str, teller: Storyteller) -> Pointed:
    return whole_result(teller.drawer, generator)


def generator(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --seed, -n, --json, --tables and --campaign, and hand it a `Batch` in their place."""

    @seed_option
    @count_option
    @json_option
    @tables_option
    @campaign_options
    @wraps(command)
    def with_batch(seed: str | None, count: int, as_json: bool, packs: tuple[Path, ...], **options: Any) -> None:
        command(Batch(seed, count, as_json, packs), **options)

    return with_batch


def in_campaign(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --json, --tables and --campaign, and hand it a `Batch` in their place."""

    @json_option
    @tables_option
    @campaign_option
    @wraps(command)
    def with_batch(as_json: bool, packs: tuple[Path, ...], **options: Any) -> None:
        command(Batch(None, 1, as_json, packs), **options)

    return with_batch
