"""Laying out an adventure's living world and its map of scenes, so that no label lies on another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import cos, hypot, pi, sin
from textwrap import wrap

from rich.cells import cell_len

from solo.render.results import View

FONT, SMALL_FONT, LEADING, PADDING, GAP = 15, 12, 1.25, 7, 6
LETTERS_IN_A_LINE = 17
# Where along its line a label is tried, in turn.
ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73)
GROWTH = 1.08
Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    """A label, by its centre. Its text is drawn no wider than `widths` say, whatever the font."""

    kind: str
    lines: tuple[str, ...]
    size: int
    x: float = 0
    y: float = 0

    @property
    def widths(self) -> list[float]:
        return [
            self.size * sum(0.8 if letter.isupper() or letter in "mw" else 0.5 * cell_len(letter) for letter in line)
            for line in self.lines
        ]

    @property
    def width(self) -> float:
        return max(self.widths) + 2 * PADDING

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING + PADDING * (1 if self.kind == "label" else 2)

    def touches(self, other: "Box") -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2 + GAP
            and abs(self.y - other.y) < (self.height + other.height) / 2 + GAP
        )

    def view(self) -> View:
        top = self.y - (len(self.lines) - 1) * self.size * LEADING / 2
        lines = [
            {"text": line, "y": round(top + index * self.size * LEADING), "width": round(width)}
            for index, (line, width) in enumerate(zip(self.lines, self.widths, strict=True))
        ]
        corner = {"left": round(self.x - self.width / 2), "top": round(self.y - self.height / 2)}
        return {
            "kind": self.kind,
            "size": self.size,
            "x": round(self.x),
            "width": round(self.width),
            "height": round(self.height),
            "lines": lines,
            **corner,
        }


def _box(kind: str, text: str) -> Box:
    return Box(kind, tuple(wrap(text, LETTERS_IN_A_LINE) or [""]), SMALL_FONT if kind == "label" else FONT)


def living_world(adventure: View) -> View:
    """People and items stand in a ring, round whoever has most to do with the rest. It grows until everything fits."""
    boxes = {
        each["id"]: _box(each.get("role", "item"), each["name"]) for each in (*adventure["cast"], *adventure["items"])
    }
    places, ties = {place["id"]: place["name"] for place in adventure["places"]}, dict[tuple[str, str], list[str]]()
    for link in adventure["links"]:
        if link["from"] != link["to"]:
            ties.setdefault((min(link["from"], link["to"]), max(link["from"], link["to"])), []).append(
                places[link["place"]]
            )
    hub = max(boxes, key=lambda id: sum(id in pair for pair in ties))
    spots, radius = _untangled(hub, [id for id in boxes if id != hub], list(ties)), 170.0
    while True:
        nodes = {id: replace(boxes[id], x=x * radius * 1.25, y=y * radius) for id, (x, y) in spots.items()}
        labels = list(_labels(nodes, ties))
        if len(labels) == len(ties) and not any(a.touches(b) for a, b in combinations(nodes.values(), 2)):
            paths = [f"M{nodes[a].x:.0f} {nodes[a].y:.0f}L{nodes[b].x:.0f} {nodes[b].y:.0f}" for a, b in ties]
            return _chart([*labels, *nodes.values()], paths)
        radius *= GROWTH


def _labels(nodes: dict[str, Box], ties: dict[tuple[str, str], list[str]]) -> Iterator[Box]:
    taken = list(nodes.values())
    for (a, b), names in ties.items():
        label, start, end = _box("label", ", ".join(dict.fromkeys(names))), nodes[a], nodes[b]
        tried = (replace(label, x=start.x + (end.x - start.x) * t, y=start.y + (end.y - start.y) * t) for t in ALONG)
        if placed := next((each for each in tried if not any(map(each.touches, taken))), None):
            taken.append(placed)
            yield placed


def _untangled(hub: str, ring: list[str], ties: Sequence[tuple[str, str]]) -> dict[str, Point]:
    """Neighbours on the ring change places for as long as that shortens the lines."""

    def spots(order: Sequence[str]) -> dict[str, Point]:
        # Half a step is left empty, so that nobody is exactly across the hub from anybody else.
        turns = (2 * pi * index / (len(order) + 0.5 * (len(order) % 2 == 0)) for index in range(len(order)))
        return {hub: (0, 0)} | {id: (sin(turn), -cos(turn)) for id, turn in zip(order, turns, strict=True)}

    def length(order: Sequence[str]) -> float:
        at = spots(order)
        return round(sum(hypot(at[a][0] - at[b][0], at[a][1] - at[b][1]) ** 2 for a, b in ties), 6)

    def moved(order: list[str]) -> Iterator[list[str]]:
        for id in order:
            rest = [other for other in order if other != id]
            yield from ([*rest[:index], id, *rest[index:]] for index in range(len(order)))

    while ring and length(best := min(moved(ring), key=length)) < length(ring):
        ring = best
    return spots(ring)


def scene_map(adventure: View) -> View:
    """Scenes stand in rows, each below all that lead to it. A lead that skips a row goes round the side."""
    scenes = adventure["scenes"]
    numbers = {scene["id"]: number for number, scene in enumerate(scenes)}
    leads = [(number, numbers[lead["to"]]) for number, scene in enumerate(scenes) for lead in scene["leads"]]
    depths: list[int] = []
    for number in range(len(scenes)):
        depths.append(1 + max((depths[a] for a, b in leads if b == number and a < b), default=-1))
    boxes = [
        _box("finale" if s["id"] == adventure["finale"] else "scene", f"{number}. {s['title']}")
        for number, s in enumerate(scenes, 1)
    ]
    across, down = max(box.width for box in boxes) + 4 * GAP, max(box.height for box in boxes) + 5 * GAP
    for number, depth in enumerate(depths):
        row = [other for other, each in enumerate(depths) if each == depth]
        boxes[number] = replace(boxes[number], x=(row.index(number) - (len(row) - 1) / 2) * across, y=depth * down)
    paths, sides = [], [0, 0]
    edge = max(abs(box.x) + box.width / 2 for box in boxes)
    for a, b in leads:
        start, end = boxes[a], boxes[b]
        below, above = start.y + start.height / 2, end.y - end.height / 2
        if depths[b] == depths[a] + 1:
            paths.append(f"M{start.x:.0f} {below:.0f}L{end.x + (start.x - end.x) / 6:.0f} {above:.0f}")
            continue
        if depths[b] == depths[a] and abs(start.x - end.x) < 1.5 * across:
            way = 1 if end.x > start.x else -1
            paths.append(
                f"M{start.x + way * start.width / 2:.0f} {start.y + way * GAP:.0f}H{end.x - way * end.width / 2:.0f}"
            )
            continue
        if depths[b] == depths[a] - 1:
            top, bottom = start.y - start.height / 2, end.y + end.height / 2
            paths.append(f"M{start.x + 2 * GAP:.0f} {top:.0f}L{end.x + 2 * GAP:.0f} {bottom:.0f}")
            continue
        side = int(start.x + end.x > 0) if start.x + end.x else int(sides[1] < sides[0])
        sides[side] += 1
        sign, lane = 2 * side - 1, edge + 2 * GAP * sides[side]
        turn, back, into = start.y + down / 2 - GAP, end.y - down / 2, end.x + sign * end.width / 3
        out = start.x + sign * start.width / 3
        paths.append(f"M{out:.0f} {below:.0f}V{turn:.0f}H{sign * lane:.0f}V{back:.0f}H{into:.0f}V{above:.0f}")
    return _chart(boxes, paths, 2 * GAP * max(sides))


def _chart(boxes: Sequence[Box], paths: Sequence[str], margin: float = 0) -> View:
    left, right = min(b.x - b.width / 2 for b in boxes), max(b.x + b.width / 2 for b in boxes)
    top, bottom = min(b.y - b.height / 2 for b in boxes) - GAP, max(b.y + b.height / 2 for b in boxes) + GAP
    left, right = (
        (min(left, -right) - margin - GAP, max(right, -left) + margin + GAP) if margin else (left - GAP, right + GAP)
    )
    frame = {"left": round(left), "top": round(top), "width": round(right - left), "height": round(bottom - top)}
    return {"boxes": [box.view() for box in boxes], "paths": paths, **frame}
