"""The `solo` command."""

import errno
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from solo.cli.options import Suggesting
from solo.cli.output import complain
from solo.errors import SoloError

# What people come to do, and for each command the module that holds it.
SECTIONS = {
    "Prepare a game": {"adventure": "adventure", "prompts": "prompts"},
    "Get an answer": {"ask": "oracle", "muse": "oracle", "roll": "roll"},
    "Fill in the world": {
        "npc": "people",
        "name": "people",
        "place": "world",
        "item": "world",
        "loot": "world",
        "job": "world",
    },
    "Make something happen": dict.fromkeys(("scene", "journey", "complication", "nudge", "countdown"), "events"),
    "Use your own tables": {"tables": "tables"},
}
COMMANDS = {name: module for section in SECTIONS.values() for name, module in section.items()}
WELCOME = """\
solo writes adventures, and answers what you have not prepared. To begin:

  solo adventure                 a whole adventure, ready to run
  solo ask is the door locked    a yes or a no
  solo npc                       someone to meet
  solo roll 2d6+1                dice

solo --help lists everything."""


class Solo(Suggesting):
    """Imports a command only when it is run, and turns every refusal into a message and exit status 1."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = getattr(import_module(f"solo.cli.{COMMANDS[cmd_name]}"), cmd_name)
            return command
        return super().get_command(ctx, cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, COMMANDS))
        for title, names in SECTIONS.items():
            commands = {name: command for name in names if (command := self.get_command(ctx, name))}
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(widest), each.get_short_help_str(70)) for name, each in commands.items()]
                )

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

    `solo COMMAND --help` gives a command's options, with an example.
    """
    if ctx.invoked_subcommand is None:
        click.echo(WELCOME)
