"""Generated text, as words and mentions. Who a mention stands for is settled only when the text is told."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

from solo.errors import SoloError
from solo.frozen import frozen
from solo.tables import english
from solo.tables.english import Pronouns

HERO = "hero"
PRONOUN_FORMS = ("they", "them", "their", "theirs", "themself")
# Those that stand in place of a name.
PERSONAL = (english.YOU, english.ME, english.WE)
FORMS = ("short", "name", "trade", "at", *PRONOUN_FORMS)
INFLECTIONS: dict[str, Callable[[str], str]] = {
    "a": lambda text: f"{english.article(text)} {text}",
    "the": lambda text: f"the {text}",
    "plural": english.plural,
    "possessive": english.possessive,
    "capitalize": english.capitalize,
    "upper": str.upper,
    "lower": str.lower,
    "title": lambda text: re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), text),
    "past": english.past,
    "first-plural": lambda text: re.sub(r"\S+", lambda word: english.plural(word[0]), text, count=1),
    "quoted": lambda text: f'"{text}"',
    "comma": lambda text: text + "," * (text[-1:] not in ",.?!"),
}
LONGEST_REPLACED = 100_000
REPLACING = re.compile(r"replace\(([^,]+),([^,]*)\)")
SENTENCE_END = re.compile(r"(?:^|[.!?]\s+|\.[”\"’]\s+)[“\"‘]?$|“$")
# After “Stop!” a new sentence begins, unless it goes on with a verb of speaking.
SPEAKING = frozenset("add ask bawl bellow call cry demand gasp hiss mutter roar say shout snap whisper yell".split())
EXCLAMATION_END = re.compile(r"[!?][”\"’]\s+$")


def inflection(name: str) -> Callable[[str], str]:
    if not (found := REPLACING.fullmatch(name)):
        return INFLECTIONS[name]

    def replaced(text: str) -> str:
        if text.count(found[1]) * len(found[2]) > LONGEST_REPLACED:
            raise SoloError(f"|{name[:40]} would put in over {LONGEST_REPLACED:,} letters.", "Replace less.")
        return text.replace(found[1], found[2])

    return replaced


@dataclass(frozen=True)
class Mention:
    """One form of someone's name or pronouns or, given a `verb`, only that verb, agreeing with that form."""

    who: str
    form: str = "short"
    verb: str = ""
    inflections: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.form not in FORMS or not set(self.inflections) <= INFLECTIONS.keys():
            raise ValueError(f"a mention of {self.who} has an unknown form")


Prose = tuple[str | Mention, ...]
# Prose that will stand inside a sentence, and so takes no capital.
Phrase = Annotated[Prose, "phrase"]


@frozen
class Referent:
    """What a mention can say of a person, place or item."""

    name: str
    short: str
    pronouns: Pronouns = english.IT
    trade: str = ""
    at: str = "at"
    is_plural: bool = False

    def say(self, mention: Mention) -> str:
        if mention.verb:
            as_pronoun = mention.form == "they" or self.is_plural or self.pronouns in PERSONAL
            return english.agree(mention.verb, self.pronouns.they if as_pronoun else "it")
        if mention.form == "at":
            text = f"{self.at} {self.name}"
        else:
            text = getattr(self.pronouns if mention.form in PRONOUN_FORMS else self, mention.form)
        for inflection in mention.inflections:
            is_pronoun = inflection == "possessive" and self.pronouns in PERSONAL
            text = self.pronouns.their if is_pronoun else INFLECTIONS[inflection](text)
        return text


YOU = Referent("you", "you", english.YOU, "adventurer")


def tell(prose: Prose, referents: Mapping[str, Referent], *, opens_sentence: bool = True) -> str:
    """Plain text. A mention that opens a sentence gets its capital."""
    told = ""
    for index, span in enumerate(prose):
        if isinstance(span, str):
            # A quoted question needs no full stop after it.
            told += span[1:] if span[:1] == "." and told[-2:] in ("?”", "!”", ".”") else span
            continue
        said, before = referents[span.who].say(span), told[-6:]
        opens = SENTENCE_END.search(before) if told else opens_sentence
        if opens or (EXCLAMATION_END.search(before) and not _speaks(prose[index + 1 : index + 3])):
            said = english.capitalize(said)
        told += said
    return told


def _speaks(following: Prose) -> bool:
    return any(isinstance(span, Mention) and span.verb in SPEAKING for span in following)


def joined(passages: Iterable[Prose]) -> Prose:
    """Passages one after another, a space apart."""
    spans: list[str | Mention] = []
    for passage in filter(None, passages):
        spans += [" ", *passage] if spans else passage
    return compact(spans)


def compact(spans: Iterable[str | Mention]) -> Prose:
    """The same text with neighbouring words run together."""
    merged: list[str | Mention] = []
    for span in spans:
        if isinstance(span, str) and merged and isinstance(merged[-1], str):
            merged[-1] += span
        elif span:
            merged.append(span)
    return tuple(merged)


def introducing(prose: Prose, after: Prose = ()) -> Prose:
    """The same text with everyone's full name where they are first named, unless the text that it comes `after` did."""
    met = {HERO, *(span.who for span in after if isinstance(span, Mention))}
    spans = list(prose)
    for index, span in enumerate(spans):
        if isinstance(span, Mention) and span.form in ("short", "name") and not span.verb and span.who not in met:
            met.add(span.who)
            spans[index] = Mention(span.who, "name", inflections=span.inflections)
    return tuple(spans)


def continuing(prose: Prose) -> Prose:
    """A sentence with its subject left out, made ready to follow one: `Has big ears.` becomes `has big ears.`"""
    first = prose[0] if prose else ""
    return (first[:1].lower() + first[1:], *prose[1:]) if isinstance(first, str) else prose


def spoken(prose: Prose) -> Prose:
    """Ready to stand between quotation marks, so that any of its own are single."""
    return tuple(span.replace("“", "‘").replace("”", "’") if isinstance(span, str) else span for span in prose)
