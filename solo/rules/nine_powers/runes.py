"""Stacks of runeblocks: reading one, holding it to the rules, and what it costs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from solo.errors import SoloError, suggest
from solo.rules.nine_powers.book import Book, Rune, plain_key
from solo.rules.nine_powers.pools import difficulty_of
from solo.rules.nine_powers.states import Color
from solo.rules.vocabulary import Difficulty

GREEN, BLUE, RED, YELLOW = Color
SIZE = {GREEN: 1, BLUE: 2, RED: 3, YELLOW: 6}
DRAIN = {RED: 1, YELLOW: 2}
WIDEST = 6
METRES = 5
LAYERS = ("targets", "effects", "difficulty", "damage")
SHAPES = {"touch": GREEN, "self": GREEN, "path": BLUE, "cone": RED, "circle": YELLOW}
RESISTING = {GREEN: Difficulty.EASY, BLUE: Difficulty.EASY, RED: Difficulty.MEDIUM, YELLOW: Difficulty.TOUGH}
DAMAGE = {GREEN: 1, BLUE: 2, RED: 3, YELLOW: 4}
EXAMPLE = "Give up to four layers from the bottom, like 'circle / firebolts / tough / 2' or 'Y / Y / Y / B'."


@dataclass(frozen=True)
class Stack:
    """`layers` are from the bottom. `runes` are the second layer's blocks that were given by name."""

    layers: tuple[tuple[Color, ...], ...]
    runes: tuple[Rune, ...]

    def count(self, key: str) -> int:
        return sum(rune.key == key for rune in self.runes)

    @property
    def effects(self) -> list[Rune]:
        """Those that do something to a target. A second copy adds nothing."""
        return list({rune.key: rune for rune in self.runes if rune.color is not GREEN}.values())

    @property
    def is_harmful(self) -> bool:
        return RED in self.layers[1] or YELLOW in self.layers[1] or bool(self.damage)

    @property
    def difficulty(self) -> Difficulty:
        return RESISTING[self.layers[2][0]] if self.layers[2:] else Difficulty.EASY

    @property
    def damage(self) -> int:
        return DAMAGE[self.layers[3][0]] if self.layers[3:] else 0

    @property
    def metres(self) -> int:
        return METRES * (1 + self.count("large"))

    @property
    def drain(self) -> int:
        return 1 + sum(DRAIN.get(block, 0) for layer in self.layers for block in layer)

    @property
    def drain_check(self) -> Difficulty | None:
        """By the number of red and yellow blocks."""
        heavy = sum(block in DRAIN for layer in self.layers for block in layer)
        return difficulty_of(heavy) if heavy else None

    @property
    def blocks(self) -> str:
        return " / ".join("".join(block[0].upper() for block in layer) for layer in self.layers)


def read_stack(book: Book, text: str) -> Stack:
    """Blocks go by colour, by initial or by meaning. A stack that could not be cast is refused."""
    parts = [part.strip() for part in text.strip().rstrip("/").split("/")]
    if not 2 <= len(parts) <= len(LAYERS) or not all(parts):
        raise SoloError("A stack has two to four layers, with a slash between them.", EXAMPLE)
    runes = book.all(Rune, "effect")
    meanings: list[dict[str, Color]] = [
        SHAPES | {f"{name}s": color for name, color in SHAPES.items()} | {"touches": GREEN},
        {key: rune.color for key, rune in runes.items()},
        # Either small block means easy, and the blue one can carry more.
        {difficulty: color for color, difficulty in RESISTING.items()},
        {str(points): color for color, points in DAMAGE.items()},
    ]
    words = [list(_words(part, meanings[index], LAYERS[index])) for index, part in enumerate(parts)]
    layers = tuple(tuple(meanings[index].get(word) or Color(word) for word in each) for index, each in enumerate(words))
    stack = Stack(layers, tuple(runes[word] for word in words[1] if word in runes))
    if fault := next(_faults(stack), None):
        raise SoloError(*fault)
    return stack


def _words(part: str, meanings: dict[str, Color], layer: str) -> Iterator[str]:
    known = sorted([*meanings, *Color], key=len, reverse=True)
    initials = {color[0]: color.value for color in Color}
    block = rf"(?:([1-9]) ?x? ?)?(?:({'|'.join(map(re.escape, known))})\b|([gbry])(?=[gbry1-9]*\b))"
    rest = plain_key(re.sub("[,+]", " ", part))
    while rest:
        if not (found := re.match(block, rest)):
            word = rest.split()[0]
            mend = suggest(word, known, "`solo spell` lists the effects." if layer == "effects" else "")
            raise SoloError(f"'{word}' is no block for the layer of {layer}.", mend)
        yield from [found[2] or initials[found[3]]] * int(found[1] or 1)
        rest = rest[found.end() :].lstrip()


def _faults(stack: Stack) -> Iterator[tuple[str, str]]:
    sizes = [sum(SIZE[block] for block in layer) for layer in stack.layers]
    scale = "A green block is 1 wide, a blue 2, a red 3 and a yellow 6."
    for index, size in enumerate(sizes):
        if not size:
            yield f"The layer of {LAYERS[index]} is empty.", EXAMPLE
        if size > WIDEST:
            yield (
                f"The layer of {LAYERS[index]} is {size} wide, and none may pass {WIDEST}.",
                f"Use fewer blocks. {scale}",
            )
        if index and size > sizes[index - 1]:
            what = f"The layer of {LAYERS[index]} is {size} wide, and would topple from one of {sizes[index - 1]}."
            yield what, f"Widen the layer below; spare targets may go unused. {scale}"
        if index > 1 and len(stack.layers[index]) > 1:
            yield f"The layer of {LAYERS[index]} takes one block.", "Keep one."
    base, effects = stack.layers[:2]
    if set(effects) == {GREEN}:
        yield "Green effect blocks only change another effect.", "Add a blue, red or yellow one."
    if YELLOW in effects and not stack.damage:
        yield "A damaging effect needs a difficulty and a damage above it.", "Add both, like '/ medium / 2'."
    may_be_fly = stack.count("fly") or effects.count(BLUE) > sum(rune.color is BLUE for rune in stack.runes)
    if stack.damage and YELLOW not in effects and not may_be_fly:
        yield "Only a damaging effect, or Fly, uses the top layer.", "Leave it off."
    if stack.count("outline") and RED not in base and YELLOW not in base:
        yield "Outline draws the edge of a cone or a circle.", "Put one of those in the bottom layer."
    if stack.count("wrestling-trap") and not (stack.count("ongoing") and stack.count("outline")):
        yield "Wrestling Trap works only with Ongoing and Outline.", "Add both to the second layer."
    if stack.count("spy-eyeball") and GREEN not in base:
        yield "The Spy Eyeball is its own target.", "Put a touch block in the bottom layer."
