"""The `solo` command."""

import errno
import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from io import TextIOWrapper
from typing import TYPE_CHECKING, Any

import click

from solo.cli.context import campaign_folder, chosen_rules, named_rules
from solo.cli.options import Suggesting
from solo.cli.output import complain
from solo.errors import SoloError, suggest
from solo.rules.ruleset import RULESETS, ruleset
from solo.tables.library import Library

if TYPE_CHECKING:
    from solo.rules.commands import Command

# What people come to do, and for each command the module that holds it.
SECTIONS = {
    "Play alone": {"play": "shell", "new": "campaign"},
    "Prepare a game": {"adventure": "adventure", "prompts": "prompts", "hero": "hero"},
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
    "Keep a campaign": {
        **dict.fromkeys(("status", "note", "session", "settings", "undo", "redo", "repair"), "campaign"),
        **dict.fromkeys(("world", "keep"), "entries"),
    },
    "Write it up": {"export": "export", **dict.fromkeys(("log", "revise", "strike", "chapter"), "reading")},
    "Make a move in one": {
        **dict.fromkeys(("next", "try", "clue", "talk", "search", "go", "accuse", "confront", "decide"), "moves"),
        "casebook": "moves",
        **dict.fromkeys(("quest", "gm"), "quest"),
    },
    "Use your own tables and templates": {"tables": "tables", "templates": "templates"},
}
COMMANDS = {name: module for section in SECTIONS.values() for name, module in section.items()}
BY_THE_RULES = "Play by the rules"
WELCOME = """\
solo writes adventures, and answers what you have not prepared. To begin:

  solo play                      play one, with solo as the game master
  solo adventure                 a whole adventure, ready to run
  solo ask is the door locked    a yes or a no
  solo npc                       someone to meet
  solo roll 2d6+1                dice

solo --help lists everything."""


@cache
def commands_of(rules: str) -> Mapping[str, "Command"]:
    return ruleset(rules, Library()).game().commands


def rulebook_commands(ctx: click.Context) -> Mapping[str, "Command"]:
    """Those of the rules that are in use. A fault in choosing them is for the command itself to report."""
    with ctx.scope(cleanup=False):
        try:
            return commands_of(chosen_rules(campaign_folder()))
        except SoloError:
            return commands_of(named_rules() or RULESETS[0])


class Solo(Suggesting):
    """Imports a command only when it is run, and turns every refusal into a message and exit status 1."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS, *rulebook_commands(ctx)]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["words"] = list(args)
        return super().parse_args(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            module = vars(import_module(f"solo.cli.{COMMANDS[cmd_name]}"))
            # A name that Python has a use for has an underscore after it.
            command: click.Command = module.get(cmd_name) or module[f"{cmd_name}_"]
            return command
        if declared := rulebook_commands(ctx).get(cmd_name):
            from solo.cli.rulebook import built

            return built(declared)
        is_typed = not (ctx.resilient_parsing or cmd_name.startswith("-"))
        if is_typed and not ctx.obj and (homes := [name for name in RULESETS if cmd_name in commands_of(name)]):
            ctx.fail(f"These rules have no command '{cmd_name}'. It needs --rules {' or '.join(homes)}.")
        if is_typed and ctx.obj:
            # In the play shell it is more likely prose than a slip, and a list of every command would bury it.
            ctx.fail(f"There is no command '{cmd_name}'. {suggest(cmd_name, self.list_commands(ctx), ' ')}".strip())
        return super().get_command(ctx, cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, COMMANDS))
        for title, names in {**SECTIONS, BY_THE_RULES: rulebook_commands(ctx)}.items():
            commands = {name: command for name in names if (command := self.get_command(ctx, name))}
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(widest), each.get_short_help_str(70)) for name, each in commands.items()]
                )

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.obj:
            # The play shell reports a refusal itself, and goes on.
            return self._invoke(ctx)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                # Pipes and files get UTF-8 everywhere; a terminal that lacks a character shows a stand-in.
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
        try:
            return self._invoke(ctx)
        except SoloError as error:
            complain(error)
            ctx.exit(1)

    def _invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            subject = error.filename or "The output"
            raise SoloError(f"{subject} could not be used: {error.strerror}.", "Check the path and the disk.") from None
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
