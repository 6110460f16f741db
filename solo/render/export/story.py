"""The story alone, woven into paragraphs: no dice, no figures and no words of the rules."""

import re
from collections.abc import Iterable, Iterator, Sequence

from solo.campaign.passages import Passage
from solo.render.export.voice import Voice
from solo.render.results import View
from solo.tables.english import capitalize, in_words
from solo.tables.prose import HERO

LEFT_OUT = ("session", "chapter", "adventure", "missed", "world", "quest")
# Generators whose results are only prompts.
SPARKS = ("muse", "name", "prompts", "roll")
# Which kinds of passage run on from which, in one paragraph.
RUNS_ON = {
    "rules": ("attempt", "rules"),
    "outcome": ("attempt", "rules", "outcome", "journey"),
    "evidence": ("outcome",),
    "lead": ("lead",),
    "journey": ("lead", "countdown"),
    "omen": ("countdown",),
    "countdown": ("lead", "outcome"),
    "twist": ("oracle",),
    "oracle": ("oracle",),
    "speech": ("telling",),
}
LONG_PARAGRAPH = 450
TRYING = ("try", "decide", "set")


def blocks(passages: Iterable[Passage], voice: Voice, *, own_only: bool) -> list[View]:
    """Each is a `paragraph`, the writer's `own` prose, an `aside`, or a `break` between scenes."""
    woven: list[View] = []
    last = ""
    for passage in passages:
        kind = passage.event.kind
        if kind == "scene" and woven and woven[-1]["kind"] not in ("break", "aside"):
            woven.append({"kind": "break", "text": ""})
            last = ""
        for text in _sentences(passage, voice) if passage.is_own or not own_only else ():
            block = "own" if passage.is_own else "aside" if kind in ("hero", "truth") else "paragraph"
            if block == "paragraph" and last in RUNS_ON.get(kind, ()) and len(woven[-1]["text"]) < LONG_PARAGRAPH:
                woven[-1]["text"] += f" {text}"
            else:
                woven.append({"kind": block, "text": text})
            last = kind if block == "paragraph" else ""
    return woven[:-1] if woven and woven[-1]["kind"] == "break" else woven


def _sentences(passage: Passage, voice: Voice) -> Iterator[str]:
    event = passage.event
    kind, generator = event.kind, event.data.get("generator")
    if not event.story or kind in LEFT_OUT or (generator in SPARKS and not passage.is_own):
        return
    text = voice.told(event.story, event.names)
    if not passage.is_own and kind not in ("scene", "attempt"):
        text = _spelled_out(text, voice.names_with_digits)
    if event.speaker:
        yield _quoted(text, voice.does(event.speaker, "say", event.names, as_phrase=True))
    elif passage.is_own:
        yield text
    elif kind == "scene":
        # Only a scene that the player proposed has a title that is part of the story.
        yield from [_whole(text)] * passage.command.startswith("next ")
    elif kind == "attempt":
        verb = TRYING[len(text) % len(TRYING)]
        does = voice.does(HERO, verb, {}) + " out" * (verb == "set")
        yield _whole(f"{does} to {text[:1].lower()}{text[1:]}")
    elif kind == "oracle":
        question = str(event.data.get("question") or "").rstrip("?. ")
        yield from [f"{capitalize(question)}? {_whole(text)}"] * bool(question)
    elif kind == "choice":
        yield f"{voice.does(HERO, 'have', {})} a choice to make. {text}"
    elif generator == "loot":
        yield f"{voice.does(HERO, 'find', {})} {text}"
    else:
        yield capitalize(text)


def _spelled_out(text: str, names: Sequence[str]) -> str:
    """Numbers become words, except in these names."""
    pattern = "|".join([*map(re.escape, names), r"\b(\d{1,3}(?:,\d{3})*)\b"])
    return re.sub(pattern, lambda found: in_words(int(found[1].replace(",", ""))) if found[1] else found[0], text)


def _whole(text: str) -> str:
    return capitalize(text) + "." * (text.rstrip("”’\"')")[-1:] not in ".!?…")


def _quoted(words: str, says: str) -> str:
    """Who says it comes after the first sentence."""
    first, *rest = re.split(r"(?<=[^\sA-Z.]{3}[.!?])\s+(?=\S)", words.strip(), maxsplit=1)
    opening = first if first[-1] in "!?…—" else first.removesuffix(".").removesuffix(",") + ","
    return f"“{opening}” {says}." + "".join(f" “{more}”" for more in rest)
