"""A hero's sheet: as other programs see it, and as a TOML file for a player to edit."""

from typing import Any

from solo.render.results import View, plain_view
from solo.rules.game import Game, Hero

FORMAT = "solo-hero"
VERSION = 1


def hero_json(game: Game, hero: Hero) -> View:
    """The keys of the file, and under `numbers` everything that follows from them."""
    return {**hero_data(game, hero), "numbers": game.numbers(hero)}


def hero_data(game: Game, hero: Hero) -> View:
    return {"format": FORMAT, "version": VERSION, "rules": game.name, **game.sheet_data(hero)}


def hero_variables(game: Game, hero: Hero) -> View:
    return {"hero": vars(hero), "sections": plain_view(game.sheet(hero))}


def changes(game: Game, before: Hero, after: Hero) -> list[View]:
    old, new = game.numbers(before), game.numbers(after)
    pairs = {what: (old.get(what, 0), new.get(what, 0)) for what in old | new}
    return [
        {
            "hero": after.name,
            "what": what,
            "before": was,
            "after": now,
            "text": _change(what, was, now, is_always_there=what in old and what in new),
        }
        for what, (was, now) in pairs.items()
        if was != now
    ]


def _change(what: str, was: int | str, now: int | str, *, is_always_there: bool) -> str:
    if is_always_there:
        return f"{what}: {now}" if isinstance(now, str) else f"{what} {was} → {now}"
    return f"{'+' if now else '−'}{what}" + (f" × {was or now}" if (was or now) != 1 else "")


def new_toml(game: Game, hero: Hero) -> str:
    import tomlkit

    document = tomlkit.document()
    for key, value in hero_data(game, hero).items():
        note = game.sheet_notes.get(key)
        if isinstance(value, dict):
            table = tomlkit.table()
            if note:
                table.add(tomlkit.comment(note))
            table.update(value)
            document.add(key, table)
        else:
            if note:
                document.add(tomlkit.comment(note))
            document.add(key, _item(value))
    return tomlkit.dumps(document)


def updated_toml(source: str, game: Game, before: Hero, after: Hero) -> str:
    """The player's file with only what has changed rewritten, so that their comments and spellings stay."""
    import tomlkit

    document = tomlkit.parse(source)
    _update(document, game.sheet_data(before), game.sheet_data(after))
    return tomlkit.dumps(document)


def _update(table: Any, old: View, new: View) -> None:
    for key in old | new:
        spellings = (key.casefold(), *key.casefold().split("/"))
        written = next((each for each in table if file_key(each) in spellings), key)
        if key not in new:
            table.pop(written, None)
        elif isinstance(new[key], dict) and written in table:
            _update(table[written], old[key], new[key])
        elif old.get(key) != new[key]:
            table[written] = _item(new[key])


def file_key(key: str) -> str:
    """A key as people type it, in any case and with spaces or hyphens."""
    return key.strip().casefold().replace("-", "_").replace(" ", "_")


def _item(value: Any) -> Any:
    """A list has each entry on a line of its own."""
    import tomlkit

    if not isinstance(value, list):
        return value
    array = tomlkit.array()
    array.extend(value)
    return array.multiline(bool(value))
