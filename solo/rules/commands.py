"""A rulebook's commands, declared as data. The command line builds them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum, auto
from inspect import cleandoc
from typing import TYPE_CHECKING, Any

from solo.frozen import frozen, frozen_by_keyword

if TYPE_CHECKING:
    from solo.rules.game import Report

LARGEST_NUMBER = 10**9


class Kind(Enum):
    FLAG = auto()
    NUMBER = auto()
    TEXT = auto()
    CHOICE = auto()
    # All the words after the command, as one text.
    WORDS = auto()
    OPPONENT = auto()


class Actors(Enum):
    """Which heroes a command takes. In a campaign, `PARTY` means all of them unless some are named."""

    NONE = auto()
    MAYBE_ONE = auto()
    ONE = auto()
    ANY = auto()
    PARTY = auto()


@frozen
class Parameter:
    name: str
    kind: Kind
    help: str = ""
    default: Any = None
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = LARGEST_NUMBER
    repeats: bool = False
    required: bool = False
    replaces_hero: bool = False


def instead_of_hero(parameter: Parameter) -> Parameter:
    """One that stands in for a hero's sheet, and so cannot be given beside one."""
    return replace(parameter, replaces_hero=True)


@frozen_by_keyword
class Command:
    """`run` takes a `Moment` and the parameters by name.

    One that `rolls` takes --dice, one with `odds` takes --odds, and one that `repeats` takes -n. One that only
    `looks` changes nothing. One that `keeps_books` is logged, but is no move in the story.
    """

    name: str
    help: str
    run: Callable[..., "Report"]
    parameters: tuple[Parameter, ...]
    actors: Actors = Actors.ONE
    rolls: bool = False
    odds: bool = False
    repeats: bool = False
    looks: bool = False
    keeps_books: bool = False


def command(*parameters: Parameter, **traits: Any) -> Callable[[Callable[..., "Report"]], Command]:
    """The function's name and docstring are the command's name and help."""
    return lambda run: Command(
        name=run.__name__, help=cleandoc(run.__doc__ or ""), run=run, parameters=parameters, **traits
    )


def flag(name: str, help: str) -> Parameter:
    return Parameter(name, Kind.FLAG, help, False)


def number(
    name: str, low: int, high: int, help: str, default: int | None = None, *, repeats: bool = False
) -> Parameter:
    return Parameter(name, Kind.NUMBER, help, default, low=low, high=high, repeats=repeats)


def text(name: str, help: str, default: str | None = None, *, repeats: bool = False) -> Parameter:
    return Parameter(name, Kind.TEXT, help, default, repeats=repeats)


def choice(name: str, choices: Iterable[str], help: str, default: str | None = None) -> Parameter:
    return Parameter(name, Kind.CHOICE, help, default, tuple(choices))


def words(name: str, choices: Iterable[str] = (), *, required: bool = True) -> Parameter:
    """`choices` are only for completion."""
    return Parameter(name, Kind.WORDS, choices=tuple(choices), required=required)


def opponents(name: str, help: str) -> Parameter:
    return Parameter(name, Kind.OPPONENT, help, repeats=True)
