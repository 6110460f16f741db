"""A whole export, in one of the styles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from solo.campaign.campaign import Campaign
from solo.campaign.passages import Passage
from solo.render.export import lonelog, outline, story, vault
from solo.render.export.outline import Chapter
from solo.render.export.voice import Person, Voice
from solo.render.results import View
from solo.render.templates import render


class Style(StrEnum):
    TRANSCRIPT = "transcript"
    STORY = "story"
    LONELOG = "lonelog"
    VAULT = "vault"


@dataclass(frozen=True)
class Wishes:
    style: Style
    person: Person
    title: str | None
    own_only: bool
    front_matter: bool
    cast: bool
    sheets: bool


class Manuscript:
    def __init__(self, campaign: Campaign, passages: Sequence[Passage], wishes: Wishes) -> None:
        self.passages, self.wishes, self.voice = passages, wishes, Voice(campaign, wishes.person)
        self.chapters = outline.chapters(passages, self.voice)
        self.heroes = outline.sheets(campaign)
        names = [hero["name"] for hero in self.heroes]
        self.title = wishes.title or render("export/title.txt.j2", heroes=names).strip()
        self.rules = campaign.state.rules

    def _shared(self, passages: Sequence[Passage]) -> View:
        dates = [each.at[:10] for each in (*passages[:1], *passages[-1:])] or [""]
        return {"title": self.title, "rules": self.rules, "heroes": self.heroes, "began": dates[0], "ended": dates[-1]}

    def markdown(self, only: Chapter | None = None) -> str:
        """Of a chapter alone, the last has the cast and the sheets."""
        wishes, passages = self.wishes, only.passages if only else self.passages
        is_last = only is None or only is self.chapters[-1]
        variables = self._shared(passages) | {
            "chapter": only and {"number": only.number, "title": only.title},
            "front_matter": wishes.front_matter,
            "cast": outline.cast(self.passages, self.voice) if wishes.cast and is_last else [],
            "sheets": wishes.sheets and is_last,
        }
        if wishes.style is Style.STORY:
            woven = [
                (each, story.blocks(each.passages, self.voice, own_only=wishes.own_only))
                for each in ([only] if only else self.chapters)
            ]
            variables["chapters"] = [
                {"number": each.number, "title": each.title, "blocks": blocks} for each, blocks in woven if blocks
            ]
        else:
            view = lonelog.notated if wishes.style is Style.LONELOG else outline.passage_view
            variables["sessions"] = list(outline.sessions(passages, lambda passage: view(passage, self.voice)))
        return re.sub(r"\n{3,}", "\n\n", render(f"export/{wishes.style}.md.j2", **variables)).strip("\n") + "\n"

    def notes(self) -> dict[str, str]:
        written = vault.notes(self.passages, self.voice, self._shared(self.passages))
        return {path: re.sub(r"\n{3,}", "\n\n", text).strip("\n") + "\n" for path, text in written.items()}
