"""`solo tables`."""

from pathlib import Path

import click

from solo.cli.completion import completing, table_ids
from solo.cli.context import (
    campaign_folder,
    campaign_options,
    chosen_rules,
    library_for,
)
from solo.cli.options import Suggesting, json_option, tables_option
from solo.cli.output import complain, print_json, print_template, remark
from solo.errors import SoloError, Where
from solo.files import bundled
from solo.render.rolls import table_json
from solo.tables.checking import file_faults
from solo.tables.library import Library, table_files
from solo.tables.lookup import as_file, tables_named
from solo.tables.table import Table


@click.group(cls=Suggesting)
def tables() -> None:
    """List, show and check random tables.

    \b
    Example:
      solo tables show clues.benefits
    """


@tables.command("list")
@click.argument("word", default="")
@json_option
@tables_option
@campaign_options
def list_tables(word: str, as_json: bool, packs: tuple[Path, ...]) -> None:
    """List the tables and schemes, or the tables with WORD in their id.

    \b
    Examples:
      solo tables list
      solo tables list people
    """
    from solo.story.adventure.scheme import PREFIX, load_scheme, scheme_ids

    library = library_for(campaign_folder(), packs)
    found = [table for stem in library.stems() for table in library.file(stem).values()]
    found = [table for table in found if word.casefold() in table.id.casefold()]
    if not found:
        raise library.unknown(word)
    if as_json:
        for table in found:
            print_json(_summary(table))
    elif word:
        print_template("tables.txt.j2", tables=[_summary(table) for table in found], schemes=[])
    else:
        shown = [_summary(table) for table in found if not table.id.startswith((PREFIX, "shape-"))]
        schemes = [load_scheme(library, id) for id in scheme_ids(library)]
        print_template("tables.txt.j2", tables=shown, schemes=schemes)


@tables.command()
@click.argument("id_or_file", shell_complete=completing(table_ids))
@json_option
@tables_option
@campaign_options
def show(id_or_file: str, as_json: bool, packs: tuple[Path, ...]) -> None:
    """Show the rows of a table, or of every table in a file.

    \b
    Examples:
      solo tables show people.looks
      solo tables show weather.toml
    """
    file = as_file(id_or_file)
    for index, table in enumerate(
        tables_named(library_for(campaign_folder(), [*packs, file] if file else packs), id_or_file, file)
    ):
        if as_json:
            print_json(table_json(table))
        else:
            click.echo("\n" * bool(index), nl=False)
            print_template("table.txt.j2", table=table)


@tables.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
@json_option
@tables_option
@campaign_options
def check(paths: tuple[Path, ...], as_json: bool, packs: tuple[Path, ...]) -> None:
    """Find the faults in a file or folder of tables, or else in all the tables.

    \b
    Example:
      solo tables check weather.toml
    """
    from solo.rules.ruleset import ruleset
    from solo.story.adventure.proofreading import story_faults
    from solo.story.proofreading import record_faults, trial_faults

    library = library_for(campaign_folder(), [*packs, *paths])
    rules = ruleset(chosen_rules(campaign_folder()), library)
    stems = sorted({file.stem for path in paths for file in table_files(path)}) if paths else library.stems()
    found = [
        fault
        for stem in stems
        for fault in file_faults(library, stem) or [*record_faults(library, stem), *story_faults(library, rules, stem)]
    ]
    if not found and not set(stems).isdisjoint(Library().stems()):
        found += trial_faults(library, rules)
    faults = list({str(fault): fault for fault in found}.values())
    for fault in faults:
        if as_json:
            print_json(_fault_json(fault))
        else:
            complain(fault)
    if faults:
        remark(f"{len(faults)} {'fault' if len(faults) == 1 else 'faults'} to mend.")
        raise click.exceptions.Exit(1)
    if not as_json:
        checked = [table for stem in stems for table in library.file(stem).values()]
        print_template("checked.txt.j2", files=len(stems), tables=len(checked), rows=sum(len(t.rows) for t in checked))


def _summary(table: Table) -> dict[str, object]:
    paths = dict.fromkeys(row.origin.path for row in table.rows)
    files = ["built-in" if path.is_relative_to(bundled("tables")) else str(path) for path in paths]
    return {"id": table.id, "name": table.name, "dice": table.dice, "rows": len(table.rows), "files": files}


def _fault_json(fault: SoloError) -> dict[str, object]:
    where = fault.where or Where()
    return {
        "file": where.file,
        "line": where.line,
        "table": where.table or None,
        "what": fault.what,
        "mend": fault.mend,
    }
