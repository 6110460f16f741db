"""Drawing rows, and filling their slots."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from solo.dice.notation import parse
from solo.dice.roller import Roller
from solo.dice.rolling import Roll, roll
from solo.errors import SoloError
from solo.tables.english import capitalize
from solo.tables.library import Library
from solo.tables.prose import FORMS, HERO, SENTENCE_END, Mention, Prose, compact, inflection
from solo.tables.rowtext import COUNTED, UNIQUE, Slot, split
from solo.tables.table import Row, Table

if TYPE_CHECKING:
    from solo.tables.memory import Memory
    from solo.tables.records import Worded

W = TypeVar("W", bound="Worded")
DEEPEST_NESTING = 60
MOST_SLOTS = 10_000
LONGEST_RESULT = 1_000_000
MOST_THROWS = 100
# So many dice, or letters that are kept, count as one more slot.
DICE_TO_A_SLOT, LETTERS_TO_A_SLOT = 100, 100

# A name in a row stands for someone or something, by id, or for a phrase that is already settled.
Bindings = Mapping[str, str | Prose]


def bound_name(slot: Slot) -> tuple[str, str]:
    """The slot read as a mention: who, and in which form."""
    who, dot, form = slot.name.rpartition(".")
    return (who, form) if dot and form in FORMS else (slot.name, "short")


def endless(row: Row) -> SoloError:
    limits = f"{DEEPEST_NESTING} deep, {MOST_SLOTS:,} rolls or {LONGEST_RESULT:,} letters"
    what = f"This row leads to tables without end: over {limits}."
    return SoloError(what, "Give the tables that name each other more rows that name no table.", row.where())


@lru_cache(maxsize=4096)
def _speaks_of(row: Row, words: tuple[str, ...]) -> bool:
    """With or without a plain ending, and not counting the names in slots."""
    text = " ".join(row.texts()).lower()
    # Looking for the bare letters first is much the quicker, and nearly always settles it.
    if not (likely := [word for word in map(str.lower, words) if word in text]):
        return False
    pattern = rf"\b(?:{'|'.join(map(re.escape, likely))})(?:s|es|y|ed|ing)?\b"
    return bool(re.search(pattern, re.sub(r"\{[^{}:]*[:}]", " ", text)))


class Drawer:
    """Draws rows by weight. Where it is asked for fresh ones, it repeats none until the table runs out.

    With a `memory`, that holds for a whole campaign. Fresh rows have none of the words to `avoid`, if any such will do.
    """

    def __init__(self, library: Library, roller: Roller, memory: "Memory | None" = None) -> None:
        self.library, self.roller, self.memory = library, roller, memory
        self._used: set[Row | str] = set()
        self.avoid: tuple[str, ...] = ()

    def allows(self, row: Row) -> bool:
        return not (self.avoid and _speaks_of(row, self.avoid))

    def draw(self, table: Table, facts: Iterable[str] = (), only: Callable[[Row], object] = lambda _: True) -> Row:
        """A fresh row that fits the facts and passes `only`."""
        return self.fresh(*self.fitting(table, facts, only))

    def fitting(
        self, table: Table, facts: Iterable[str], only: Callable[[Row], object]
    ) -> tuple[list[Row], list[float]]:
        known = frozenset(facts)
        rows = [row for row in table.rows if only(row) and row.fits(known)]
        if not rows:
            if not any(map(only, table.rows)):
                mend = "Give a row the tag, key or field that is asked for; the built-in table shows how."
                raise SoloError("No row is of the kind that is needed.", mend, table.origin.where())
            what = f"No row fits when the facts are: {', '.join(sorted(known)) or 'none'}."
            raise SoloError(what, "Make a row's `when` true, or add a row with no conditions.", table.origin.where())
        if not table.dice:
            return rows, [row.weight for row in rows]
        whole = sum(table.weights)
        shares = dict(zip(table.rows, table.weights, strict=True))
        return rows, [shares[row] / whole for row in rows]

    def fresh(self, rows: Sequence[Row], weights: Sequence[float] | None = None) -> Row:
        allowed = [index for index, row in enumerate(rows) if self.allows(row)] or range(len(rows))
        if self._used.issuperset(rows[index] for index in allowed):
            self._used.difference_update(rows)
        unused = [index for index in allowed if rows[index] not in self._used]
        if self.memory:
            unused = [unused[index] for index in self.memory.freshest([rows[index] for index in unused])]
        shares = weights or [row.weight for row in rows]
        row = self.any_of([rows[index] for index in unused], [shares[index] for index in unused])
        self.remember(row)
        return row

    def any_of(self, rows: Sequence[Row], weights: Sequence[float]) -> Row:
        row = self.roller.pick(rows, weights)
        self._used.add(row)
        return row

    def any(self, table: Table, facts: Iterable[str] = ()) -> Row:
        """A row that fits the facts, used or not."""
        return self.any_of(*self.fitting(table, facts, lambda _: True))

    def choose(self, parts: Sequence[W], *, by_weight: bool = False) -> W:
        """One of some rows that have been read as records, and one that the campaign has not had if it can be."""
        if self.memory:
            parts = [parts[index] for index in self.memory.freshest([part.row for part in parts])]
        part = self.roller.pick(parts, [part.row.weight for part in parts] if by_weight else None)
        self.remember(part.row)
        return part

    def shuffled(self, parts: Iterable[W]) -> list[W]:
        """Any that the campaign has had come last. Whoever uses one should `remember` it."""
        memory, mixed = self.memory, self.roller.shuffled(parts)
        return sorted(mixed, key=lambda part: memory.stamp(part.row)) if memory else mixed

    def remember(self, row: Row) -> None:
        if self.memory:
            self.memory.remember(row)

    def fresh_text(self, texts: Sequence[str]) -> str:
        """One of a row's own alternatives, with no repeat until they run out."""
        if self._used.issuperset(texts):
            self._used.difference_update(texts)
        self._used.add(text := self.roller.pick([text for text in texts if text not in self._used]))
        return text

    def give(self, text: str) -> str:
        """Note a text that was put together from several rows, for `has_given`."""
        self._used.add(text)
        return text

    def has_given(self, text: str) -> bool:
        return text in self._used

    def forget(self) -> None:
        self._used.clear()

    def throw(self, table: Table, roller: Roller) -> tuple[Row, Roll | None]:
        """Roll the table's own dice. A table that has none, as a user's own version may not, goes by weight."""
        if not table.dice:
            return self.any(table), None
        for _ in range(MOST_THROWS):
            result = roll(parse(table.dice), roller)
            # Exploding dice can pass the last total that was worked out.
            if rows := table.rows_by_total.get(result.total) or [
                row for row in table.rows if row.high is None and row.covers(result.total)
            ]:
                row = self.roller.pick(rows) if rows[1:] else rows[0]
                self._used.add(row)
                return row, result
        return self.any(table), None

    def fill(self, row: Row, bindings: Bindings, text: str | None = None, facts: Iterable[str] = ()) -> Prose:
        """The row's text, or a `text` from one of its fields, with every slot filled."""
        filling = _Filling(self, bindings, {*facts, *row.tags})
        return compact(filling.text(row, row.text if text is None else text, 0))


@dataclass
class _Filling:
    """One result being filled in, left to right. The tags of the rows drawn so far are facts for the rest."""

    drawer: Drawer
    bindings: Bindings
    facts: set[str]
    slots: int = 0
    last_number: int | None = None
    subject: Mention | None = None
    kept: dict[str, list[list[Prose]]] = field(default_factory=dict)

    def text(self, row: Row, text: str, depth: int) -> list[str | Mention]:
        spans: list[str | Mention] = []
        try:
            for part in split(text):
                if isinstance(part, str):
                    spans.append(part)
                    continue
                filled = self.slot(part, row, depth)
                is_phrase = isinstance(self.bindings.get(part.name), tuple)
                spans += _opening(filled) if is_phrase and _opens_sentence(spans, text) else filled
        except SoloError as error:
            raise error.at(row.where(text)) from None
        if len(spans) > 1 and sum(len(span) for span in spans if isinstance(span, str)) > LONGEST_RESULT:
            raise endless(row)
        return spans

    def slot(self, slot: Slot, row: Row, depth: int) -> Sequence[str | Mention]:
        self.slots += 1
        if depth > DEEPEST_NESTING or self.slots > MOST_SLOTS:
            raise endless(row)
        if slot.keeps is not None:
            self.keep(slot.name, slot.keeps, row, depth)
            return ()
        if stack := self.kept.get(slot.name):
            return self.inflect(self.drawer.roller.pick(stack[-1]), slot)
        if slot.dice is not None:
            thrown = roll(slot.dice, self.drawer.roller)
            self.last_number, self.slots = thrown.total, self.slots + len(thrown.faces) // DICE_TO_A_SLOT
            return self.inflect((str(self.last_number),), slot)
        if not slot.name:
            if self.subject is None:
                raise SoloError(f"{{:{slot.verb}}} has no subject before it.", f"Write {{someone:{slot.verb}}}.")
            return [replace(self.subject, verb=slot.verb)]
        who, form = bound_name(slot)
        bound = HERO if who == HERO else self.bindings.get(who)
        if isinstance(bound, str):
            return self.mention(Mention(bound, form), slot)
        if bound is not None:
            return self.inflect(bound, slot)
        return self.rolled(slot, row, depth)

    def rolled(self, slot: Slot, row: Row, depth: int) -> Prose:
        table = self.drawer.library.find(slot.name, row.origin.stem)
        if table is None:
            raise self.drawer.library.unknown(slot.name, row.origin.stem, self.bindings)
        drawn = self.nested(table, slot)
        self.facts.update(drawn.tags)
        return self.inflect(compact(self.text(drawn, drawn.text, depth + 1)), slot, drawn)

    def keep(self, name: str, tables: Sequence[str], row: Row, depth: int) -> None:
        if tables:
            results = [compact(self.rolled(Slot(each), row, depth)) for each in tables]
            self.slots += sum(len(str(span)) for result in results for span in result) // LETTERS_TO_A_SLOT
            self.kept.setdefault(name, []).append(results)
        elif self.kept.get(name):
            self.kept[name].pop()

    def nested(self, table: Table, slot: Slot) -> Row:
        rows, weights = self.drawer.fitting(table, self.facts, lambda row: not slot.tag or slot.tag in row.tags)
        return self.drawer.fresh(rows, weights) if UNIQUE in slot.inflections else self.drawer.any_of(rows, weights)

    def mention(self, mention: Mention, slot: Slot) -> Sequence[str | Mention]:
        if slot.verb or mention.form == "they" or (mention.who == HERO and mention.form == "short"):
            self.subject = mention
        said = self.inflect((mention,), slot)
        return [*said, " ", replace(mention, verb=slot.verb)] if slot.verb else said

    def inflect(self, prose: Prose, slot: Slot, row: Row | None = None) -> Prose:
        overrides = dict(row.fields) if row else {}
        for asked in slot.inflections:
            if asked == UNIQUE or (asked == COUNTED and self.last_number == 1):
                continue
            name = "plural" if asked == COUNTED else asked
            if name == "plural" and "plural" in overrides:
                prose = (overrides.pop("plural"),)
            elif name == "a" and "article" in overrides:
                prose = compact((f"{overrides.pop('article')} ".lstrip(), *prose))
            else:
                prose = _inflected(prose, name)
        return prose


def _opens_sentence(before: Sequence[str | Mention], text: str) -> bool:
    """At the very start, only if the text is a sentence and not a phrase that will stand inside one."""
    if not before:
        return text.endswith((".", "!", "?", "”")) or bool(re.search(r"\. \{", text))
    return isinstance(before[-1], str) and bool(SENTENCE_END.search(before[-1]))


def _opening(phrase: Sequence[str | Mention]) -> Sequence[str | Mention]:
    return [capitalize(span) if index == 0 and isinstance(span, str) else span for index, span in enumerate(phrase)]


def _inflected(prose: Prose, name: str) -> Prose:
    """Inflect the end of the text that the inflection belongs to. A mention keeps it until it is told."""
    every = range(len(prose))
    targets = every if name in ("upper", "lower") else every[-1:] if name == "possessive" else every[:1]
    return tuple(
        span
        if index not in targets
        else inflection(name)(span)
        if isinstance(span, str)
        else replace(span, inflections=(*span.inflections, name))
        for index, span in enumerate(prose)
    )
