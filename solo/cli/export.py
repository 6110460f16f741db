"""`solo export`."""

import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from solo.campaign.lines import Data
from solo.campaign.passages import passages
from solo.cli.documents import check_converter, converted, write_vault
from solo.cli.generating import Batch, in_campaign
from solo.cli.listener import publish
from solo.cli.options import OneOf, Words
from solo.cli.output import print_json, remark, watched
from solo.cli.playing import journal_of, opened
from solo.errors import SoloError
from solo.files import check_writable, write_all
from solo.render.escaping import file_name
from solo.render.export.manuscript import Manuscript, Style, Wishes
from solo.render.export.voice import Person
from solo.tables.english import counted

FORMS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".docx": "docx", ".epub": "epub"}
LONG_JOURNAL = 5000
Chosen = Callable[[int], bool]


def _read_numbers(ctx: click.Context, option: click.Parameter, text: str | None) -> Chosen:
    parts = [re.fullmatch(r"([0-9]{1,9})(?:([-–])([0-9]{0,9}))?", part.strip()) for part in (text or "0-").split(",")]
    spans = [(int(part[1]), float(part[3] or "inf") if part[2] else int(part[1])) for part in parts if part]
    if len(spans) < len(parts) or any(low > high for low, high in spans):
        raise click.BadParameter("Give numbers and ranges, like 2, 4-6 or 9-.")
    return lambda number: any(low <= number <= high for low, high in spans)


@click.command()
@click.option(
    "--style", type=OneOf(Style), default=Style.TRANSCRIPT, help="What kind of document; transcript by default."
)
@click.option(
    "--hero-as", "person", type=OneOf(Person), default=Person.YOU, help="How the hero is told; you by default."
)
@click.option("--own-words", is_flag=True, help="In a story: only what you wrote yourself.")
@click.option("--sessions", metavar="N,N-N", callback=_read_numbers, help="Only these.")
@click.option("--scenes", metavar="N,N-N", callback=_read_numbers, help="Only these.")
@click.option("--title", type=Words(), help="Of the whole.")
@click.option("--front-matter", is_flag=True, help="Begin with YAML, in Markdown.")
@click.option("--cast", is_flag=True, help="End with a list of the people.")
@click.option("--sheets", is_flag=True, help="End with the heroes' sheets.")
@click.option("--spoilers", is_flag=True, help="Give the truth of adventures that have not ended.")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="A .md, .html, .docx or .epub file, or a vault's folder."
)
@click.option("--split", is_flag=True, help="With -o: a numbered file for each chapter.")
@click.option("--force", is_flag=True, help="Let -o replace a file.")
@in_campaign
def export(
    batch: Batch,
    style: Style,
    person: Person,
    own_words: bool,
    sessions: Chosen,
    scenes: Chosen,
    title: str | None,
    front_matter: bool,
    cast: bool,
    sheets: bool,
    spoilers: bool,
    output: Path | None,
    split: bool,
    force: bool,
) -> None:
    """Turn the journal into a manuscript.

    \b
    Examples, in a campaign:
      export
      export --style story --hero-as name -o draft.docx
      export --style vault -o vault
    """
    form = _form(style, output, split=split)
    if own_words and style not in (Style.STORY, Style.TRANSCRIPT):
        raise click.UsageError("--own-words makes a story, so it cannot go with that --style.")
    check_converter(form)
    campaign = opened(batch)

    def watch(lines: Iterable[Data], total: int) -> Iterable[Data]:
        return watched(lines, "Reading the journal", total) if total >= LONG_JOURNAL else lines

    every = passages(campaign, journal_of(batch), spoilers=spoilers, watch=watch)
    if not (
        chosen := [each for each in every if not each.event.private and sessions(each.session) and scenes(each.scene)]
    ):
        counts = [counted(campaign.fact("counts", f"{noun}s") or 0, noun) for noun in ("session", "scene")]
        raise SoloError("Nothing lies in those sessions and scenes.", f"The campaign has {' and '.join(counts)}.")
    has_front_matter = form == "markdown" and (front_matter or style is Style.LONELOG)
    wishes = Wishes(Style.STORY if own_words else style, person, title, own_words, has_front_matter, cast, sheets)
    manuscript = Manuscript(campaign, chosen, wishes)
    if output is None:
        text = manuscript.markdown()
        publish({"text": text})
        print_json({"text": text}) if batch.as_json else sys.stdout.write(text)
        return
    written, left = (
        write_vault(output, manuscript.notes())
        if style is Style.VAULT
        else (_write(manuscript, output, form, split, force), [])
    )
    for name in left:
        remark(f"You have changed {name}, so it is left alone. What is new is beside it.")
    said = (
        f"Wrote {written[0]}"
        if len(written) == 1 and style is not Style.VAULT
        else f"Wrote {counted(len(written), 'file')} in {output if style is Style.VAULT else output.parent}"
    )
    publish(result := {"text": said, "written": written, "left": left})
    print_json(result) if batch.as_json else remark(said)


def _form(style: Style, output: Path | None, *, split: bool) -> str:
    if style is Style.VAULT:
        if output is None or split or output.suffix.lower() in FORMS:
            raise click.UsageError("A vault is a folder of notes. Name it with -o, and leave out --split.")
        return "markdown"
    if split and output is None:
        raise click.UsageError("--split writes files, so it needs -o, like -o book.md.")
    if output and output.suffix.lower() not in FORMS:
        raise click.UsageError(f"The ending of '{output}' names no format. End it with .md, .html, .docx or .epub.")
    return FORMS[output.suffix.lower()] if output else "markdown"


def _write(manuscript: Manuscript, output: Path, form: str, split: bool, force: bool) -> list[str]:
    digits = max(2, len(str(len(manuscript.chapters))))
    parts = {
        output.with_stem(
            f"{output.stem}-{each.number:0{digits}}" + f" {file_name(each.title)}" * bool(each.title)
        ): each
        for each in manuscript.chapters
    }
    files = {**parts} if split else {output: None}
    for path in files:
        check_writable(path, force=force)
    kind = manuscript.wishes.style
    write_all(
        {
            path: converted(manuscript.markdown(each), (each and each.title) or manuscript.title, form, kind)
            for path, each in files.items()
        }
    )
    return list(map(str, files))
