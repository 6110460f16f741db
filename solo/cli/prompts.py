"""`solo prompts`."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from solo.cli.generating import Batch, generator
from solo.cli.options import chosen_format, file_options, setting_option
from solo.cli.output import json_line, write_file
from solo.files import check_writable
from solo.render.prompts import one_screen, whole_sheet
from solo.render.results import View
from solo.render.templates import render
from solo.render.terminal import plain, screen_size, show
from solo.story.prompts import make_prompts
from solo.story.storyteller import Setting


@click.command()
@setting_option(default="town")
@file_options()
@generator
def prompts(batch: Batch, setting: Setting, format_: str | None, output: Path | None, force: bool) -> None:
    """One screen, or one page, of things to keep beside the GM.

    The screen holds as much as fits the window. Markdown holds it all, with the detail, on one printed page.

    \b
    Examples:
      solo prompts
      solo prompts -o sheet.md
    """
    form = chosen_format(format_, batch.as_json, output)
    sheets: Iterable[View] = batch.views(lambda teller: make_prompts(teller, setting))
    if batch.is_logged:
        from solo.cli.wayfaring import logged_prompts

        if output:
            check_writable(output, force=force)
        sheets = [logged_prompts(batch, setting)]

    def document(sheet: View) -> str:
        if form == "json":
            return json_line({"text": whole_sheet(sheet), **sheet})
        return (
            render("prompts.md.j2", result=sheet)
            if form == "markdown"
            else plain(render("prompts.txt.j2", result=sheet))
        )

    if output:
        write_file(
            output, ("" if form == "json" else "\n").join(map(document, sheets)), force=force, echo=batch.as_json
        )
    else:
        width, height = screen_size()
        for index, sheet in enumerate(sheets):
            sys.stdout.write("\n" * (index > 0 and form != "json"))
            if form == "text":
                show(one_screen(sheet, width, height))
            else:
                sys.stdout.write(document(sheet))
    if not batch.is_logged:
        batch.show_seed()
