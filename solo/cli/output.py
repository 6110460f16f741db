"""Printing. Jinja and rich are imported only by the commands that turn out to need them."""

import json
import sys
from typing import Any

from solo.errors import SoloError
from solo.render.marks import printable, unmarked


def json_line(value: Any) -> str:
    return json.dumps(value) + "\n"


def print_json(value: Any) -> None:
    sys.stdout.write(json_line(value))


def print_template(template: str, *, wrap: bool = False, **variables: Any) -> None:
    """On a pipe, lines are left whole for other programs unless they are prose to `wrap`."""
    from solo.render.templates import render

    marked = render(template, **variables)
    if wrap or sys.stdout.isatty():
        from solo.render.terminal import show

        show(marked)
    else:
        sys.stdout.write(unmarked(marked))


def remark(text: str) -> None:
    """Something for the person, not for the pipe."""
    sys.stderr.write(f"{printable(text)}\n")


def complain(error: SoloError) -> None:
    remark(f"Error: {f'{error.where}: ' if error.where else ''}{error.what}")
    remark(f"  {error.mend}")
