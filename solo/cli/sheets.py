"""Opening and saving a hero's sheet."""

from pathlib import Path

from solo.errors import SoloError, Where
from solo.files import read_text, unfenced, write_text
from solo.render.heroes import FORMAT, VERSION, file_key, updated_toml
from solo.rules.game import Game, Hero
from solo.tables.english import parse_pronouns
from solo.tables.reading import parse_toml

SHAPE = "`solo hero new -o FILE.toml` writes a sheet to start from."


def is_sheet(word: str) -> bool:
    return word.casefold().endswith(".toml")


def load_hero(game: Game, path: Path) -> Hero:
    return _read(game, read_text(path), path)


def save_hero(game: Game, path: Path, before: Hero, after: Hero) -> None:
    """Nothing is written unless it reads back as the hero that was meant."""
    from tomlkit.exceptions import TOMLKitError

    # An entry that said nothing, such as a meter at its highest, can become wrong when the highest changes.
    for prune in (False, True):
        try:
            text = updated_toml(read_text(path), game, before, after, prune=prune)
            is_sound = _read(game, text, path) == after
        except (TOMLKitError, SoloError):
            is_sound = False
        if is_sound:
            write_text(path.resolve(), text, force=True)
            return
    mend = f"Rewrite it first, with `solo hero show {path} -o NEW.toml`."
    raise SoloError("It is laid out in a way that cannot be changed in place.", mend, Where(str(path)))


def _read(game: Game, source: str, path: Path) -> Hero:
    written = parse_toml(unfenced(source), path, SHAPE)
    try:
        if len(data := {file_key(key): value for key, value in written.items()}) < len(written):
            raise SoloError("A key is given twice, in two spellings.", "Keep one.")
        if data.pop("format", FORMAT) != FORMAT or not data.keys() & {"name", "skills"}:
            raise SoloError("It is not a hero's sheet.", SHAPE)
        if (version := data.pop("version", VERSION)) not in (VERSION, str(VERSION)):
            raise SoloError(
                f"It has the version {version!r}, and this solo reads {VERSION}.", "Upgrade solo to open it."
            )
        if (rules := data.pop("rules", game.name)) != game.name:
            raise SoloError(f"It is a sheet for the rules '{rules}'.", f"Use one for {game.name}.")
        hero = game.read_hero(data)
        for name, pronouns in ((hero.name, hero.pronouns), *((tie.name, tie.pronouns) for tie in hero.ties)):
            parse_pronouns(pronouns)
            if not name.strip():
                raise SoloError("A name is empty.", "Give one.")
    except SoloError as error:
        raise error.at(Where(str(path))) from None
    return hero
