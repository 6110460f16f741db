"""Which campaign, rules and tables a command works with.

They are read from the words of the command line before it is parsed, since the rules decide which commands there are.
"""

import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click

from solo.cli.listener import listener
from solo.cli.options import F, OneOf
from solo.cli.output import remark
from solo.errors import SoloError, Where
from solo.files import JOURNAL, LARGEST_FILE, decoded, read_text
from solo.render import overrides
from solo.rules.ruleset import RULESETS
from solo.tables.library import ENDINGS, STANDARD_INPUT, Library

MOST_NOTES = 4
OWN_RULES = "rules.toml"
campaign_option = click.option(
    "--campaign",
    type=click.Path(),
    metavar="DIR",
    expose_value=False,
    help="The campaign's folder, if you are not in it.",
)


def rules_options(command: F) -> F:
    command = click.option(
        "--rulebook",
        type=click.Path(),
        metavar="FILE",
        expose_value=False,
        help="For --rules custom: your own, in TOML.",
    )(command)
    return click.option(
        "--rules",
        type=OneOf(RULESETS),
        metavar="NAME",
        expose_value=False,
        help=f"The rulebook: {', '.join(RULESETS)}.",
    )(command)


def campaign_options(command: F) -> F:
    """--campaign, --no-campaign and --rules, for a command that works with a campaign or without."""
    outside = click.option(
        "--no-campaign", is_flag=True, expose_value=False, help="Log nothing, and draw on no campaign."
    )
    return rules_options(campaign_option(outside(command)))


encoding_option = click.option(
    "--encoding", metavar="NAME", expose_value=False, help="Of your files, if it is not UTF-8, UTF-16 or Windows-1252."
)


def include(library: Library, file: Path | None) -> None:
    """A file that the command names, or standard input."""
    if file is STANDARD_INPUT:
        data = sys.stdin.buffer.read(LARGEST_FILE + 1) if hasattr(sys.stdin, "buffer") else b""
        library.add(file, decoded(data, Where("standard input"), library.encoding))
    elif file:
        library.add(file)


def _words() -> list[str]:
    words: list[str] = click.get_current_context().meta.get("words", [])
    return words[: words.index("--")] if "--" in words else words


def given(option: str) -> list[str]:
    """Each value of an option."""
    words = _words()
    pairs = (
        word.split("=", 1) if word.startswith(f"{option}=") else [word, *words[index + 1 : index + 2]]
        for index, word in enumerate(words)
    )
    return [pair[1] for pair in pairs if pair[0] == option and pair[1:]]


def named_folder() -> Path | None:
    """The shell has chosen its campaign already, from its own words and the environment."""
    is_shell = listener() and _words()[:1] == ["play"]
    named = [] if is_shell else given("--campaign") or ([] if listener() else [os.environ.get("SOLO_CAMPAIGN", "")])
    if not any(named):
        return None
    return Path(named[-1]).parent if Path(named[-1]).name == JOURNAL else Path(named[-1])


def campaign_folder() -> Path | None:
    """The one that is named, or that the shell is playing, or else the nearest upward."""
    if "--no-campaign" in _words() or _words()[:1] == ["new"]:
        return None
    if folder := named_folder():
        if not (folder / JOURNAL).is_file():
            raise SoloError(
                f"There is no {JOURNAL} here.",
                "Check the path, or begin a campaign with `solo new DIR`.",
                Where(str(folder)),
            )
        return folder
    if shell := listener():
        return shell.folder
    here = Path.cwd()
    return next((each for each in (here, *here.parents) if os.path.isfile(each / JOURNAL)), None)  # noqa: PTH113


def named_rules() -> str | None:
    names = [name.casefold() for name in given("--rules")]
    return names[-1] if names and names[-1] in RULESETS else "custom" if given("--rulebook") else None


def chosen_rules(folder: Path | None) -> str:
    """Those that are named, or that a sheet among the words is for, or the campaign's, or else the default."""
    sheets = [Path(word.rpartition("=")[2]) for word in _words() if word.casefold().endswith(".toml")]
    own = None
    if not (name := named_rules()):
        others = {*given("--tables"), *given("-o"), *given("--output")}
        name = next(filter(None, (_rules_of_sheet(path) for path in sheets if str(path) not in others)), None)
    if folder:
        # Whatever is wrong with a journal is reported when it is really opened.
        with suppress(OSError, ValueError, TypeError, KeyError, StopIteration), (folder / JOURNAL).open("rb") as file:
            own = json.loads(next(line for line in file if b"{" in line).decode("utf-8-sig"))["rules"]
    if given("--rulebook") and name != "custom":
        raise SoloError(f"A --rulebook is a game of your own, so it cannot go with --rules {name}.", "Leave one out.")
    if own and named_rules() not in (None, own) and _words()[:1] != ["adventure"]:
        raise SoloError(f"This campaign is played by {own}.", "Leave out --rules, or add --no-campaign.")
    return name or (own if own in RULESETS else RULESETS[0])


def _rules_of_sheet(path: Path) -> str | None:
    with suppress(SoloError):
        found = re.search(r"""(?mi)^\s*rules\s*=\s*["']([\w-]+)""", read_text(path))
        return found[1] if found and found[1] in RULESETS else None
    return None


def own_folder() -> Path:
    """Where the user keeps tables and templates for every campaign."""
    return Path(click.get_app_dir("solo"))


def library_for(folder: Path | None, packs: Iterable[Path]) -> Library:
    """Over the built-in tables lie the user's own, the campaign's, and any that are named. Templates stack alike."""
    homes = [own_folder(), *filter(None, [folder])]
    homes = [home for home in homes if os.access(home, os.R_OK | os.X_OK)]
    overrides.folders[:] = [home / "templates" for home in reversed(homes) if (home / "templates").is_dir()]
    own = [
        home / "tables"
        for home in homes
        if any(path.suffix.lower() in ENDINGS for path in (home / "tables").rglob("[!.]*"))
    ]
    rulebooks = [
        *map(Path, given("--rulebook")),
        *([folder / OWN_RULES] if folder and (folder / OWN_RULES).exists() else []),
    ]
    library = Library([*own, *packs], next(iter(rulebooks), None), next(iter(given("--encoding")), None))
    click.get_current_context().call_on_close(lambda: _warn(library))
    return library


def _warn(library: Library) -> None:
    """Once, for all that was amiss in those of other people's tables that were used."""
    notes = [f"in {table.id}, {note}" for table in library.noted for note in table.notes]
    if notes and not sys.exc_info()[0]:
        more = f"; and {len(notes) - MOST_NOTES} more, which `solo tables check` lists" * (len(notes) > MOST_NOTES)
        remark(f"Warning: {'; '.join(notes[:MOST_NOTES])}{more}.")
    library.noted.clear()
