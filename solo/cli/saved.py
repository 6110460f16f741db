"""Opening a saved adventure."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from solo.cli.output import remark
from solo.errors import SoloError, Where
from solo.files import read_text, unfenced
from solo.render.adventure import adventure_json
from solo.story.adventure.model import Adventure
from solo.story.adventure.saving import restore


def load_adventure(path: Path, options: Mapping[str, str | bool | None]) -> Adventure:
    """`options` are those of generation that the user also gave. A saved adventure can only agree with them."""
    saved = _read_json(path)
    try:
        adventure = restore(saved)
    except SoloError as error:
        raise error.at(Where(str(path))) from None
    for name, wish in options.items():
        held = bool(adventure.mystery) if name == "mystery" else getattr(adventure, name)
        if wish is not None and wish != held:
            mend = "Leave that option out, or leave out --from to make a new adventure."
            raise SoloError(f"A saved adventure's {name} cannot be changed: its scenes were built on it.", mend)
    view = adventure_json(adventure)
    if changed := [key for key in saved if key in view and key != "source" and _differs(saved[key], view[key])]:
        remark(f"Note: {path} has changes to {', '.join(changed)} that are not used.")
        remark("  Use --set for a title, name or pronouns, and edit the Markdown for the rest.")
    return adventure


def _read_json(path: Path) -> Any:
    try:
        return json.loads(unfenced(read_text(path)))
    except json.JSONDecodeError as error:
        where = Where(str(path), error.lineno)
        if error.msg == "Extra data":
            raise SoloError("It holds more than one adventure.", "Copy one line to a file of its own.", where) from None
        mend = "--from opens what `-o FILE.json` wrote. For another format, use the command at its foot."
        raise SoloError(
            f"This is not whole JSON: {error.msg.removesuffix(' at')} at character {error.pos}.", mend, where
        ) from None
    except (RecursionError, ValueError):
        mend = "Save one with `solo adventure -o FILE.json`."
        raise SoloError("It is not a saved adventure.", mend, Where(str(path))) from None


def _differs(saved: Any, shown: Any) -> bool:
    """Keys that only one side has do not count, since a later version may add some."""
    if isinstance(saved, dict) and isinstance(shown, dict):
        return any(_differs(saved[key], shown[key]) for key in saved if key in shown)
    if isinstance(saved, list) and isinstance(shown, list):
        return len(saved) != len(shown) or any(map(_differs, saved, shown))
    return bool(saved != shown)
