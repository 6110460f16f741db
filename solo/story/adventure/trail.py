"""Spreading evidence over the scenes, so that every secret can be found and a mystery can be reasoned out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from solo.dice.roller import Roller
from solo.story.adventure.model import Way
from solo.story.adventure.parts import SuspectPart, Via
from solo.story.adventure.plotting import Misfit, Stage, named_in
from solo.story.adventure.scheme import Scheme
from solo.tables.table import Row

# The secret of who did it. No scheme's key can be this.
WHO = ""
ALIBI_CHANCE = 0.6
# Evidence that was written for its scene is used first, unless that scene holds this much more already.
BORROWED = 3


@dataclass(frozen=True)
class Piece:
    """Evidence not yet filled in. `via` is None for a scene's own; `clears` and `about` are suspects' keys."""

    row: Row
    text: str
    secret: str
    way: Way
    via: Via | None = None
    trait: str | None = None
    clears: str | None = None
    about: str | None = None


def movable(row: Row, text: str, secret: str, via: Via) -> Piece:
    return Piece(row, text, secret, Way.TALK if via is Via.TALK else Way.SEARCH, via)


def gossip(suspect: SuspectPart, *, is_alibi: bool) -> Piece:
    text, clears = (suspect.alibi, suspect.key) if is_alibi else (suspect.rumour, None)
    return Piece(suspect.row, text, WHO, Way.TALK, Via.TALK, clears=clears, about=suspect.key)


class Trail:
    """`found` holds the pieces in each stage before the finale. Each secret must be in `needed` of them."""

    def __init__(self, roller: Roller, scheme: Scheme, stages: Sequence[Stage], needed: int) -> None:
        self.roller, self.scheme, self.needed = roller, scheme, needed
        self.stages = stages[:-1]
        self.found = [
            [Piece(stage.part.row, find.text, find.secret, find.via)] if (find := stage.part.find) else []
            for stage in self.stages
        ]

    def lay_traces(self, secrets: Sequence[str]) -> None:
        """Top each secret up to its count, and leave no scene with nothing to find."""
        traces = [movable(part.row, part.text, part.secret, part.via) for part in self.scheme.traces]
        traces += [
            Piece(stage.part.row, find.text, find.secret, find.via)
            for stage in self.stages
            for find in stage.part.traces
        ]
        for secret in secrets:
            self.top_up(secret, [trace for trace in traces if trace.secret == secret], range(len(self.stages)))
        for index, pieces in enumerate(self.found):
            if not pieces:
                self.place([trace for trace in traces if trace.secret in secrets], [index])

    def lay_proofs(self, culprit: SuspectPart) -> None:
        """Without a mystery, evidence names the schemer outright, and so comes as late as it can."""
        proofs = [movable(culprit.row, proof.text, WHO, proof.via) for proof in culprit.proofs]
        proofs += [
            Piece(stage.part.row, proof.text, WHO, proof.via)
            for stage in self.stages
            for proof in stage.part.proofs
            if proof.suspect == culprit.key
        ]
        last = len(self.stages)
        start = max(1, last - self.needed - self.roller.pick((1, 2)))
        # A visit treats its host as a witness, so the schemer is not named before theirs.
        visited = max((index for index, stage in enumerate(self.stages) if culprit.key in stage.cast), default=0)
        self.top_up(WHO, proofs, range(max(start, min(visited, last - self.needed)), last))

    def lay_mystery(self, suspects: Sequence[SuspectPart], culprit: SuspectPart) -> None:
        """Rule each innocent out in two scenes, by the one tell that they lack or by an alibi.

        Every tell is shared by all the suspects but one, so no piece rules out more than one of them.
        """
        innocents = self.roller.shuffled(suspect for suspect in suspects if suspect is not culprit)
        last = len(self.stages)
        # One innocent stays in doubt through the first half of the story.
        windows = {suspect.key: range(last) for suspect in innocents} | {
            innocents[-1].key: range(max(1, min(last // 2, last - 3)), last)
        }
        cleared = self.lay_gossip(suspects, culprit, windows)
        for suspect in reversed(innocents):
            tell = self.scheme.tell_lacked_by(suspect.key)
            clues = [
                Piece(stage.part.row, clue.text, WHO, clue.via, trait=tell.text)
                for stage in self.stages
                for clue in stage.part.clues
                if clue.tell == tell.key
            ]
            used = cleared.get(suspect.key, [])
            while len(used) < 2:
                used.append(self.place(clues, [index for index in windows[suspect.key] if index not in used]))

    def lay_gossip(
        self, suspects: Sequence[SuspectPart], culprit: SuspectPart, windows: dict[str, range]
    ) -> dict[str, list[int]]:
        """One piece about each suspect or none about any, so that all are named alike. Returns where alibis are."""
        gossips = [index for index in range(1, len(self.stages)) if self.talks(self.stages[index], WHO)]
        cleared: dict[str, list[int]] = {}
        if self.needed < 3 or len(gossips) < 2:
            return cleared
        for suspect in self.roller.shuffled(suspects):
            # Nobody can have spent the same night with two suspects.
            vouched = [index for indexes in cleared.values() for index in indexes]
            in_window = [index for index in gossips if index in windows.get(suspect.key, ()) and index not in vouched]
            if suspect is not culprit and in_window and self.roller.chance(ALIBI_CHANCE):
                cleared[suspect.key] = [self.place([gossip(suspect, is_alibi=True)], in_window)]
            else:
                self.place([gossip(suspect, is_alibi=False)], gossips)
        return cleared

    def top_up(self, secret: str, pieces: Sequence[Piece], window: range) -> None:
        def lacking(indexes: Iterable[int]) -> list[int]:
            return [index for index in indexes if all(piece.secret != secret for piece in self.found[index])]

        while len(self.stages) - len(lacking(range(len(self.stages)))) < self.needed:
            self.place(pieces, lacking(window))

    def options(self, pieces: Sequence[Piece], indexes: Sequence[int]) -> list[tuple[Piece, int]]:
        laid = [piece for found in self.found for piece in found]
        return [
            (piece, index)
            for piece in pieces
            for index in indexes
            if piece not in laid and self.fits(piece, self.stages[index])
        ]

    def place(self, pieces: Sequence[Piece], indexes: Sequence[int]) -> int:
        """Put one unused piece where it fits and there is least already, and say where."""
        options = self.options(pieces, indexes)
        if not options:
            mend = "Give more scenes their own `traces`, `proofs` and `clues`."
            raise Misfit("There is not enough evidence to go round.", mend, self.scheme.about.row.origin.where())
        piece, index = min(self.roller.shuffled(options), key=lambda option: self.crowding(*option))
        self.found[index].append(piece)
        return index

    def crowding(self, piece: Piece, index: int) -> float:
        """The first scene has enough to do, and the same source twice in a scene reads badly."""
        found = self.found[index]
        repeats = sum(bool(piece.via and other.via is piece.via) + (other.secret == piece.secret) for other in found)
        return len(found) + repeats + (index == 0) / 2 + BORROWED * bool(piece.via)

    def fits(self, piece: Piece, stage: Stage) -> bool:
        if piece.via is None:
            return piece.row is stage.part.row
        if piece.via is Via.TALK:
            return self.talks(stage, piece.secret) and stage.host not in named_in(piece.text)
        return "foe" in stage.cast

    def talks(self, stage: Stage, secret: str) -> bool:
        """Whether the host can be believed on this. The patron would hardly need the hero for the deeper secrets."""
        if stage.host == "patron":
            return secret in list(self.scheme.secrets)[:2]
        return stage.host not in (None, "foe", *self.scheme.suspects)
