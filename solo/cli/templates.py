"""`solo templates`."""

from pathlib import Path

import click

from solo.cli.context import own_folder
from solo.cli.generating import Batch, in_campaign
from solo.cli.options import Suggesting
from solo.cli.output import print_json, write_file
from solo.errors import SoloError, suggest
from solo.files import bundled, read_text
from solo.render import overrides
from solo.render.sandbox import ENDING, Loader


def _names() -> list[str]:
    return sorted(
        path.relative_to(bundled("templates")).as_posix() for path in bundled("templates").rglob(f"*{ENDING}")
    )


@click.group(cls=Suggesting)
def templates() -> None:
    """List the templates, or copy one out to change it.

    \b
    Example:
      solo templates list export
    """


@templates.command("list")
@click.argument("word", default="")
@in_campaign
def list_templates(batch: Batch, word: str) -> None:
    """List those with WORD in their name, and say which have been replaced."""
    for name in [name for name in _names() if word.casefold() in name]:
        own = Loader(overrides.folders).find(name)
        if batch.as_json:
            print_json({"name": name, "file": own and str(own)})
        else:
            click.echo(f"{name}  (replaced by {own})" if own else name)


@templates.command()
@click.argument("name", shell_complete=lambda ctx, _, typed: [name for name in _names() if name.startswith(typed)])
@click.option("--mine", is_flag=True, help="To your own folder, for every campaign, even from inside one.")
@click.option("--force", is_flag=True, help="Replace the copy that is there.")
@in_campaign
def copy(batch: Batch, name: str, mine: bool, force: bool) -> None:
    """Copy a built-in template to the campaign's folder or, outside one, to your own.

    \b
    Example:
      solo templates copy story
    """
    fitting = [
        each
        for each in _names()
        if name in (each, each.removesuffix(ENDING), Path(each).name.partition(".")[0], each.partition(".")[0])
    ]
    if len(fitting) != 1:
        mend = (
            f"Use one of: {', '.join(fitting)}."
            if fitting
            else suggest(name, _names(), "`solo templates list` names them.")
        )
        raise SoloError(f"'{name}' is not the name of one template.", mend)
    path = (own_folder() if mine or not batch.folder else batch.folder) / "templates" / fitting[0]
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, read_text(bundled("templates") / fitting[0]), force=force, echo=False)
    if batch.as_json:
        print_json({"name": fitting[0], "file": str(path)})
