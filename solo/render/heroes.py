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


def updated_toml(source: str, game: Game, before: Hero, after: Hero, *, prune: bool = False) -> str:
    """The player's file with only what has changed rewritten, so that their comments and spellings stay.

    `prune` drops the entries of its tables that the hero no longer has, even if they said nothing before.
    """
    import tomlkit

    document = tomlkit.parse(source)
    _update(document, game.sheet_data(before), new := game.sheet_data(after))
    for key, entries in new.items() if prune else ():
        if isinstance(entries, dict) and (table := document.get(_spelling(document, key))):
            for stale in sorted(set(table) - {_spelling(table, each) for each in entries}):
                del table[stale]
    return tomlkit.dumps(document)


def _spelling(table: Any, key: str) -> str:
    """The key as the player wrote it, perhaps by half of its name."""
    halves = set(file_key(key).split("/"))
    return next((each for each in table if {file_key(half) for half in each.split("/")} <= halves), key)


def _update(table: Any, old: View, new: View) -> None:
    for key in old | new:
        written = _spelling(table, key)
        if key not in new:
            table.pop(written, None)
        elif isinstance(new[key], dict) and written in table:
            _update(table[written], old[key], new[key])
        elif old.get(key) == new[key]:
            continue
        elif old.get(key) and isinstance(table.get(written), list) and len(table[written]) == len(old[key]):
            _update_list(table[written], old[key], new[key])
        else:
            table[written] = _item(new[key])


def _update_list(entries: Any, old: list[Any], new: list[Any]) -> None:
    """Entries that stay keep their comments."""
    from difflib import SequenceMatcher

    from tomlkit.items import AoT

    matcher = SequenceMatcher(None, [repr(each) for each in old], [repr(each) for each in new], autojunk=False)
    for tag, start, end, first, last in reversed(matcher.get_opcodes()):
        if tag == "equal":
            continue
        # Under [[headings]] every entry is a table, and one that is only a name needs its key.
        fresh = [
            (each if isinstance(each, dict) else {"name": each}) if isinstance(entries, AoT) else _entry(each)
            for each in new[first:last]
        ]
        for index in reversed(range(start + len(fresh), end)):
            del entries[index]
        for index, each in enumerate(fresh, start):
            if index >= end:
                entries.insert(index, each)
            elif isinstance(entries[index], dict) and isinstance(entries, AoT) and isinstance(old[index], dict):
                _update(entries[index], old[index], each)
            else:
                entries[index] = each


def file_key(key: str) -> str:
    """A key as people type it, in any case and with spaces or hyphens."""
    return key.strip().casefold().replace("-", "_").replace(" ", "_")


def _item(value: Any) -> Any:
    """A list has each entry on a line of its own."""
    import tomlkit

    if not isinstance(value, list):
        return value
    array = tomlkit.array()
    array.extend(map(_entry, value))
    return array.multiline(bool(value))


def _entry(value: Any) -> Any:
    import tomlkit

    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table
