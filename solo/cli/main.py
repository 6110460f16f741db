"""The `solo` command."""

import errno
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from solo.cli.output import complain
from solo.errors import SoloError, suggest

COMMANDS = ("adventure", "roll", "tables")


class Solo(click.Group):
    """Imports a command only when it is run, and turns every refusal into a message and exit status 1."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = getattr(import_module(f"solo.cli.{cmd_name}"), cmd_name)
            return command
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(f"There is no command '{cmd_name}'. {suggest(cmd_name, COMMANDS)}")
        return None

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                # Pipes and files get UTF-8 everywhere; a terminal that lacks a character shows a stand-in.
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except SoloError as error:
            complain(error)
            ctx.exit(1)
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            subject = error.filename or "The output"
            complain(SoloError(f"{subject} could not be used: {error.strerror}.", "Check the path and the disk."))
            ctx.exit(1)
        return result


@click.group(cls=Solo, invoke_without_command=True)
@click.version_option(package_name="solo-rpg", prog_name="solo")
@click.pass_context
def main(ctx: click.Context) -> None:
    """A story generator for tabletop role-playing.

    \b
    Begin with:
      solo adventure
      solo roll 2d6+1
    """
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())
