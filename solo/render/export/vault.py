"""An Obsidian vault: a note for each session and for everything in the world, with links between them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from unicodedata import normalize

from solo.campaign.campaign import mentioned
from solo.campaign.events import Sort
from solo.campaign.passages import Passage
from solo.render.campaign import entry_view
from solo.render.escaping import file_name, markdown
from solo.render.export.outline import passage_view, sessions
from solo.render.export.voice import Voice
from solo.render.marks import Marked, printable
from solo.render.results import View
from solo.render.templates import render
from solo.tables.prose import Mention, tell

FOLDERS = {
    Sort.PERSON: "People",
    Sort.PLACE: "Places",
    Sort.THING: "Things",
    Sort.FACTION: "Factions",
    Sort.THREAD: "Threads",
    Sort.CLOCK: "Threads",
}
INDEX = "Campaign"
# Unicode keeps these for a program's own use. They bracket a name, and the number of its note, until it is a link.
OPEN, BAR, CLOSE = "\ufdd0\ufdd1\ufdd2"
BRACKETED = re.compile(f"{OPEN}(.*?){BAR}(\\d+){CLOSE}")
# The kinds of passage that tell of those who are there, and not of those who are only spoken of.
PRESENT = ("scene", "telling", "speech", "result", "world", "rules")
MOST_CHARTED = 150


def notes(passages: Sequence[Passage], voice: Voice, shared: View) -> dict[str, str]:
    """Their texts, by their paths in the vault."""
    return _Vault(passages, voice).notes(shared)


class _Vault:
    def __init__(self, passages: Sequence[Passage], voice: Voice) -> None:
        self.passages, self.voice = passages, voice
        self.seen: dict[str, dict[int, None]] = {}
        for passage in passages:
            for id in filter(voice.entries.__contains__, _named_in(passage)):
                self.seen.setdefault(id, {})[passage.session] = None
        self.paths, self._taken = dict[str, str](), set[str]()
        for id in self.seen:
            self.paths[id] = self._path(FOLDERS[voice.entries[id].sort], voice.entries[id].name)
        self.ids = list(self.paths)
        self.numbers = {id: number for number, id in enumerate(self.ids)}

    def _path(self, folder: str, name: str) -> str:
        """Unlike every other, even where the file system ignores case."""
        base = path = f"{folder}/{file_name(name)}"
        number = 1
        while normalize("NFC", path).casefold() in self._taken:
            path = f"{base} {(number := number + 1)}"
        self._taken.add(normalize("NFC", path).casefold())
        return path

    def link(self, path: str, text: str) -> Marked:
        """A wiki link has no escapes, so whatever could end it or be read as markup is left out of its text."""
        words = " ".join(re.sub(r"[][|#^<>`*_$%~=\\]", " ", printable(text)).split())
        return Marked(f"[[{path}|{words or file_name(text)}]]")

    def entry_link(self, id: str) -> Marked:
        return self.link(self.paths[id], file_name(self.voice.entries[id].name))

    def view(self, passage: Passage) -> View:
        """Each name is a link where the passage first has it."""
        view, event = passage_view(passage, self.voice), passage.event
        if passage.is_own or event.kind in ("scene", "adventure", "chapter"):
            return view
        referents, story = (
            {id: self.voice.referent(id, event.names) for id in mentioned(event.story)},
            list(event.story),
        )
        for index, span in enumerate(story):
            is_name = isinstance(span, Mention) and span.form in ("name", "short", "at") and not span.verb
            if (
                isinstance(span, Mention)
                and is_name
                and span.who in self.paths
                and (alias := f"link {span.who}") not in referents
            ):
                old, end = referents[span.who], f"{BAR}{self.numbers[span.who]}{CLOSE}"
                referents[alias] = replace(old, name=f"{OPEN}{old.name}{end}", short=f"{OPEN}{old.short}{end}")
                story[index] = replace(span, who=alias)
        pieces = BRACKETED.split(tell(tuple(story), referents))
        links = [
            self.link(self.paths[self.ids[int(number) % len(self.ids)]], name)
            for name, number in zip(pieces[1::3], pieces[2::3], strict=True)
        ]
        return view | {
            "text": Marked(
                "".join(markdown(words) + link for words, link in zip(pieces[::3], [*links, ""], strict=True))
            )
        }

    def meetings(self) -> list[tuple[str, str]]:
        """Who and what has been where, commonest first."""
        pairs = Counter[tuple[str, str]]()
        for _, in_scene in groupby(self.passages, key=lambda passage: passage.scene):
            ids = [
                id
                for id in dict.fromkeys(id for each in in_scene if each.event.kind in PRESENT for id in _named_in(each))
                if id in self.paths
            ]
            place = next((id for id in ids if self.voice.entries[id].sort is Sort.PLACE), None)
            pairs.update(
                (id, place)
                for id in ids
                if place and self.voice.entries[id].sort in (Sort.PERSON, Sort.THING, Sort.FACTION)
            )
        return [pair for pair, _ in pairs.most_common(MOST_CHARTED)]

    def notes(self, shared: View) -> dict[str, str]:
        written, meetings, session_links = {}, self.meetings(), {}
        for session in sessions(self.passages, self.view):
            path = f"Sessions/Session {session['number']}"
            session_links[session["number"]] = self.link(path, path.partition("/")[2])
            present = [self.entry_link(id) for id, numbers in self.seen.items() if session["number"] in numbers]
            written[path] = render("export/vault-session.md.j2", session=session, links=present, **shared)
        for id, path in self.paths.items():
            related = [self.entry_link(other) for pair in meetings if id in pair for other in pair if other != id]
            in_sessions = [session_links[number] for number in self.seen[id]]
            written[path] = render(
                "export/vault-entry.md.j2",
                entry=entry_view(id, self.voice.entries[id]),
                related=related,
                sessions=in_sessions,
                **shared,
            )
        heroes = {self._path("Heroes", sheet["name"]): sheet for sheet in shared["heroes"]}
        written |= {path: render("export/vault-hero.md.j2", hero=sheet, **shared) for path, sheet in heroes.items()}
        lists = {
            "Heroes": [self.link(path, file_name(sheet["name"])) for path, sheet in heroes.items()],
            "Sessions": list(session_links.values()),
        }
        for id in self.paths:
            lists.setdefault(FOLDERS[self.voice.entries[id].sort], []).append(self.entry_link(id))
        charted = dict.fromkeys(id for pair in meetings for id in pair) or self.ids[:MOST_CHARTED]
        nodes = [
            {
                "id": f"n{self.numbers[id]}",
                "name": self.voice.entries[id].name,
                "kind": self.voice.entries[id].sort.value,
            }
            for id in charted
        ]
        edges = [[f"n{self.numbers[id]}" for id in pair] for pair in meetings]
        written[INDEX] = render("export/vault-index.md.j2", lists=lists, nodes=nodes, edges=edges, **shared)
        return {f"{path}.md": text for path, text in written.items()}


def _named_in(passage: Passage) -> list[str]:
    return [*passage.world, *mentioned(passage.event.story), passage.event.speaker]
