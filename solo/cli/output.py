"""Printing. Jinja and rich are imported only by the commands that turn out to need them."""

import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from solo.cli.listener import listener, publish
from solo.errors import SoloError
from solo.files import write_text
from solo.render.marks import printable, unmarked

if TYPE_CHECKING:
    from fractions import Fraction

T = TypeVar("T")


def json_line(value: Any) -> str:
    return json.dumps(value) + "\n"


def print_json(value: Any) -> None:
    sys.stdout.write(json_line(value))


def print_template(template: str, *, wrap: bool = False, **variables: Any) -> None:
    """On a pipe, lines are left whole for other programs unless they are prose to `wrap`."""
    from solo.render.templates import render

    print_marked(render(template, **variables), wrap=wrap)


def print_marked(marked: str, *, wrap: bool = False) -> None:
    """Plain mode, for a screen reader, is as a pipe is."""
    shell = listener()
    if (wrap or sys.stdout.isatty()) and not (click.get_current_context().meta.get("plain") or (shell and shell.plain)):
        from solo.render.terminal import show

        show(marked)
    else:
        sys.stdout.write(unmarked(marked))


def remark(text: str) -> None:
    """Something for the person, not for the pipe."""
    sys.stderr.write(f"{printable(text)}\n")


def complain(error: SoloError, label: str = "Error") -> None:
    remark(f"{label}: {f'{error.where}: ' if error.where else ''}{error.what}")
    remark(f"  {error.mend}")


def print_odds(title: str, chances: Mapping[str, "Fraction"], *, as_json: bool, totals: bool = False) -> None:
    """`totals` says that the outcomes are numbers in order, so that 'this or more' means something."""
    from solo.render.rolls import odds_json, odds_lines

    publish(odds_json(chances))
    if as_json:
        print_json(odds_json(chances))
    else:
        print_template("odds.txt.j2", title=title, lines=odds_lines(chances), totals=totals)


def write_file(path: Path, text: str, *, force: bool, echo: bool) -> None:
    """`echo` prints the text as well, for a program that asked for --json."""
    write_text(path, text, force=force)
    remark(f"Wrote {path}")
    if echo:
        sys.stdout.write(text)


def page_marked(marked: str) -> None:
    """Through the user's pager, if it would not fit the window."""
    from solo.render import terminal

    width, height = terminal.screen_size()
    shell = listener()
    if (
        sys.stdout.isatty()
        and not (shell and shell.plain)
        and (text := terminal.plain(marked, width)).count("\n") >= height
    ):
        click.echo_via_pager(text)
    else:
        print_marked(marked)


def watched(steps: Iterable[T], doing: str, total: int) -> Iterable[T]:
    """The same steps, with a progress bar if anyone is there to see it."""
    if not sys.stderr.isatty():
        return steps
    from rich.console import Console
    from rich.progress import track

    return track(steps, doing, total, console=Console(stderr=True), transient=True)
