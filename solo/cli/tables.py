"""`solo tables`."""

import sys
from pathlib import Path

import click

from solo.cli.completion import completing, table_ids
from solo.cli.context import (
    campaign_folder,
    campaign_options,
    chosen_rules,
    encoding_option,
    include,
    library_for,
)
from solo.cli.options import Suggesting, json_option, tables_option
from solo.cli.output import complain, print_json, print_template, remark, write_file
from solo.errors import SoloError, Where
from solo.files import bundled
from solo.render.rolls import shown, table_json
from solo.tables.checking import file_faults
from solo.tables.library import Library, table_files
from solo.tables.lookup import as_file, picked, tables_named
from solo.tables.table import Table


@click.group(cls=Suggesting)
def tables() -> None:
    """List, show, check and import random tables.

    \b
    Example:
      solo tables show clues.benefits
    """


@tables.command("list")
@click.argument("word", default="")
@json_option
@tables_option
@encoding_option
@campaign_options
def list_tables(word: str, as_json: bool, packs: tuple[Path, ...]) -> None:
    """List the tables and schemes, and where each comes from.

    With a WORD, only the tables that have it in their id, their name or a row. With a file, only its own.

    \b
    Examples:
      solo tables list
      solo tables list people
    """
    from solo.story.adventure.scheme import PREFIX, load_scheme, scheme_ids

    library = library_for(campaign_folder(), packs)
    file = as_file(word) if "." in word or "/" in word else None
    include(library, file)
    every = (table for stem in library.stems() for table in _sound(library, stem))
    found = tables_named(library, word, file) if file else [table for table in every if not table.inner]
    if word and not file:
        found = [table for table in found if word.casefold() in f"{table.id} {table.name}".casefold()] or [
            table for table in found if any(word.casefold() in row.text.casefold() for row in table.rows)
        ]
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
@click.option("--table", "wanted", metavar="NAME", help="Only this one of a file's tables.")
@json_option
@tables_option
@encoding_option
@campaign_options
def show(id_or_file: str, wanted: str | None, as_json: bool, packs: tuple[Path, ...]) -> None:
    """Show the rows of a table, or of every table in a file.

    \b
    Examples:
      solo tables show people.looks
      solo tables show weather.toml
    """
    for index, table in enumerate(_tables_of(id_or_file, wanted, packs)):
        if as_json:
            print_json(table_json(table))
        else:
            click.echo("\n" * bool(index), nl=False)
            print_template("table.txt.j2", table=table, texts=list(map(shown, table.rows)))


def _tables_of(text: str, wanted: str | None, packs: tuple[Path, ...]) -> list[Table]:
    library, file = library_for(campaign_folder(), packs), as_file(text)
    include(library, file)
    found = tables_named(library, text, file)
    found = [picked(found, wanted, text)] if wanted else found
    library.noted.update(dict.fromkeys(found))
    return found


@tables.command("import")
@click.argument("source", metavar="FILE")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False),
    help="The TOML file to write; else it is printed.",
)
@click.option("--force", is_flag=True, help="Let -o replace a file.")
@json_option
@encoding_option
def import_(source: str, output: Path | None, force: bool, as_json: bool) -> None:
    """Turn a file of tables into TOML that rolls the same.

    \b
    Example:
      solo tables import encounters.md -o encounters.toml
    """
    from solo.tables.writing import as_toml

    if output and output.suffix.lower() != ".toml":
        raise click.UsageError(f"What is imported is TOML, so '{output}' must end with .toml.")
    library, file = library_for(None, ()), as_file(source) or Path(source)
    include(library, file)
    found = [each for each in library.file(file.stem).values() if each.origin.path == file]
    library.noted.update(dict.fromkeys(found))
    if output:
        write_file(output, as_toml(found), force=force, echo=False)
    elif not as_json:
        sys.stdout.write(as_toml(found))
    for table in found if as_json else ():
        print_json(table_json(table))


@tables.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
@click.option("--strict", is_flag=True, help="Count a warning as a fault.")
@json_option
@tables_option
@encoding_option
@campaign_options
def check(paths: tuple[Path, ...], strict: bool, as_json: bool, packs: tuple[Path, ...]) -> None:
    """Find the faults in a file or folder of tables, or else in all the tables.

    It also warns of rows that are nearly the same, rows that no generator can reach, and conditions that leave a table
    nearly empty.

    \b
    Example:
      solo tables check weather.toml
    """
    from solo.rules.ruleset import ruleset
    from solo.story.adventure.proofreading import story_faults
    from solo.story.auditing import weaknesses
    from solo.story.proofreading import record_faults, trial_faults

    library = library_for(campaign_folder(), [*packs, *paths])
    rules = ruleset(chosen_rules(campaign_folder()), library)
    stems = sorted({file.stem for path in paths for file in table_files(path)}) if paths else library.stems()
    found = [
        fault
        for stem in stems
        for fault in file_faults(library, stem) or [*record_faults(library, stem), *story_faults(library, rules, stem)]
    ]
    if not found and not set(stems).isdisjoint([*Library().stems(), "setting"]):
        found += trial_faults(library, rules)
    for table in (table for stem in stems for table in library.inspect(stem)[0].values()):
        for note in table.notes:
            remark(f"Warning: in {table.id}, {note}.")
    library.noted.clear()
    faults = list({str(fault): fault for fault in found}.values())
    warnings = [] if faults else [each for stem in stems for each in weaknesses(library, stem)]
    if strict:
        faults, warnings = faults + warnings, []
    for level, each in [*(("error", each) for each in faults), *(("warning", each) for each in warnings)]:
        if as_json:
            print_json({**_fault_json(each), "level": level})
        else:
            complain(each, level.capitalize())
    if faults:
        remark(f"{len(faults)} {'fault' if len(faults) == 1 else 'faults'} to mend.")
        raise click.exceptions.Exit(1)
    if not as_json:
        checked = [table for stem in stems for table in library.file(stem).values()]
        print_template("checked.txt.j2", files=len(stems), tables=len(checked), rows=sum(len(t.rows) for t in checked))


def _sound(library: Library, stem: str) -> list[Table]:
    """One file that cannot be read does not hide the rest."""
    found, faults = library.inspect(stem)
    for fault in faults[:1]:
        remark(f"Warning: {fault}")
    return list(found.values())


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
