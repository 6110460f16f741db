"""Passages in Lonelog, the solo community's notation."""

import re
from collections.abc import Iterator

from solo.campaign.events import Sort
from solo.campaign.passages import Passage
from solo.render.escaping import lonelog as safe
from solo.render.export.outline import passage_view
from solo.render.export.voice import Voice
from solo.render.marks import Marked
from solo.render.results import View

# These are written as prose between the fences. Any other story is a consequence.
NARRATED = ("prose", "telling", "hook", "hero", "ending", "truth", "adventure", "chapter", "scene", "choice")
ROLLED = re.compile(r"(.*?):? \[([-\d !,()+]+)\],? ?(.*)")
TAGS = {Sort.PERSON: "N", Sort.PLACE: "L"}
COUNTDOWN_SIZE = 6


def notated(passage: Passage, voice: Voice) -> View:
    """The passage's view, with its `notation`. Its `text` is kept only where that is prose."""
    view = passage_view(passage, voice)
    lines = [*_lines(view, voice), *filter(None, [" ".join(_tags(passage, voice))])]
    return view | {
        "notation": list(map(Marked, lines)),
        "text": view["text"] if view["kind"] in NARRATED else "",
        "mechanics": [],
    }


def _lines(view: View, voice: Voice) -> Iterator[str]:
    kind, text, data = view["kind"], safe(view["text"]), view["data"]
    if kind == "oracle" and "answer" in data:
        yield f"? {safe(data.get('question') or 'Yes or no')}".rstrip("?") + "?"
        yield (
            f"d: {safe(data.get('check'))} = {' '.join(map(str, data['dice']))} -> {text}"
            if data.get("dice")
            else f"-> {text}"
        )
    elif kind == "result":
        yield _generated(text, data)
    elif view["speaker"] and text:
        is_hero = any(hero.name == view["speaker"] for hero in voice.heroes.values())
        who = "PC" if is_hero and len(voice.heroes) == 1 else f"{'PC' if is_hero else 'N'} ({safe(view['speaker'])})"
        yield f'{who}: "{text}"'
    elif kind == "attempt" and text:
        yield f"@ {text}"
    elif kind == "countdown" and "markers" in data:
        rolled, left = " ".join(map(str, data["dice"])), max(0, COUNTDOWN_SIZE - data["markers"])
        yield f"d: Countdown {rolled} vs {data['against']} -> {text or 'not yet'} [Timer:Countdown {left}]"
    elif kind != "world":
        yield from (_mechanics(line, voice) for line in view["mechanics"])
        yield from [f"=> {text}"] * (bool(text) and kind not in NARRATED)


def _generated(text: str, data: View) -> str:
    if "table" in data:
        return f"tbl: {safe(data['table'])}{'=' + str(data['total']) if 'total' in data else ''} -> {text}"
    if "expression" in data:
        return f"d: {safe(data['expression'])} = {' '.join(map(str, data.get('dice', ())))} -> {data.get('total')}"
    return f"gen: {safe(str(data.get('generator')).capitalize())} -> {text or 'drawn'}"


def _mechanics(line: str, voice: Voice) -> str:
    if rolled := ROLLED.fullmatch(line):
        return f"d: {safe(rolled[1])} = {safe(rolled[2])} -> {safe(rolled[3]) or 'rolled'}"
    for hero in voice.heroes.values():
        why, name, changes = line.partition(f"{hero.name}: ")
        if name:
            tag = "|".join(safe(change).replace(" → ", "→") for change in re.split(r"[,;] ", changes))
            return f"=> {safe(why)} " * bool(why) + f"[PC:{safe(hero.name)}|{tag}]"
    return f"(note: {safe(line)})"


def _tags(passage: Passage, voice: Voice) -> Iterator[str]:
    """For whatever came into the world, or changed there. A thread's state is always given again."""
    if passage.event.kind == "hero" and (hero := voice.heroes.get(str(passage.event.data.get("hero")))):
        yield f"[PC:{safe(hero.name)}]"
    for id, change in passage.world.items():
        if not (change and (entry := voice.entries.get(id))):
            continue
        name = safe(entry.name)
        facts = [
            safe(each)
            for each in (
                change.get("trade"),
                change.get("retired"),
                *(change.get("notes") or ())[-1:] * (passage.event.kind == "world"),
            )
            if each
        ]
        if entry.sort is Sort.THREAD and change.keys() & {"sort", "retired"}:
            yield f"[Thread:{name}|{'Closed' if change.get('retired') else 'Open'}]"
        elif entry.sort is Sort.CLOCK and change.keys() & {"sort", "filled"}:
            yield f"[Clock:{name} {change.get('filled') or 0}/{entry.segments}]"
        elif entry.sort in TAGS and (facts or "sort" in change):
            yield f"[{TAGS[entry.sort]}:{'|'.join([name, *facts])}]"
        elif facts or "sort" in change:
            yield f"(note: {entry.sort} {'; '.join([name, *facts])})"
