"""An adventure as other programs and the templates see it: every text plain and fully told."""

import shlex
from collections.abc import Mapping

from solo.render.results import View, stats_view, worth_view
from solo.rules.ruleset import RULESETS
from solo.story.adventure.guarantees import remaining_suspects
from solo.story.adventure.model import Adventure, Person, Role, Scene
from solo.story.adventure.saving import FORMAT, VERSION, source_of
from solo.tables.prose import Prose, Referent, joined, tell
from solo.tables.rowtext import long_words


def adventure_json(adventure: Adventure) -> View:
    return {**_Telling(adventure).view(), "source": source_of(adventure)}


def handout_json(adventure: Adventure) -> View:
    """Only what the heroes are told at the start."""
    telling, patron = _Telling(adventure), next((each for each in adventure.cast if each.role is Role.PATRON), None)
    face = patron and {
        "name": patron.name,
        "pronouns": str(patron.pronouns),
        "trade": patron.trade,
        "look": telling.tell(patron.look),
    }
    return {
        "title": telling.tell(adventure.title),
        "hook": telling.tell(adventure.hook),
        "patron": face,
        "reward": telling.phrase(adventure.reward),
    }


def adventure_variables(adventure: Adventure, renamed: Mapping[str, Referent] | None = None) -> View:
    """For templates: the view, with look-ups and orderings that would be clumsy in Jinja."""
    telling = _Telling(adventure, renamed)
    view = telling.view()
    lists = [view[key] for key in ("cast", "items", "places", "secrets", "scenes")]
    roles, names = list(Role), {person.id: telling.referents[person.id].name for person in adventure.cast}
    suspects, time = remaining_suspects(adventure, []), telling.phrase(adventure.details.get("time", ()))
    return {
        "adventure": view,
        "by_id": {entry["id"]: entry for entries in lists for entry in entries},
        "number": {scene.id: number for number, scene in enumerate(adventure.scenes, 1)},
        "letter": {secret.id: chr(ord("A") + index) for index, secret in enumerate(adventure.secrets)},
        "present": {scene.id: [names[who] for who in scene.cast] for scene in adventure.scenes},
        "suspects": [names[who] for who in suspects],
        "first_met": {who: next((s.id for s in adventure.scenes if who in s.cast), None) for who in suspects},
        "alibi_for": {person["id"]: _unless_said(time, person["claim"] or "") for person in view["cast"]},
        "schemer": next(person for person in view["cast"] if person["role"] == Role.SCHEMER),
        "cast": sorted(view["cast"], key=lambda person: roles.index(person["role"])),
        "rules_out": {
            piece.id: [names[who] for who in suspects if who not in remaining_suspects(adventure, [piece])]
            for piece in adventure.evidence
        },
        "rumours": [
            piece.id
            for piece in adventure.evidence
            if adventure.mystery and piece.secret == adventure.secrets[-1].id and not (piece.trait or piece.clears)
        ],
        "prices": {approach.cost.value: approach.price for scene in adventure.scenes for approach in scene.approaches},
        "edited": adventure.edits > 0,
        "command": shlex.join(
            [
                "solo",
                "adventure",
                "--seed",
                adventure.seed,
                *adventure.options,
                *("--rules", adventure.rules) * (adventure.rules != RULESETS[0]),
            ]
        ),
    }


def _unless_said(time: str, claim: str) -> str:
    """The time that an alibi is for, or nothing if the alibi has a word of that already."""
    return "" if set(long_words(time)) & set(long_words(claim)) else time


class _Telling:
    def __init__(self, adventure: Adventure, renamed: Mapping[str, Referent] | None = None) -> None:
        self.adventure, self.referents = adventure, {**adventure.referents(), **(renamed or {})}

    def tell(self, prose: Prose) -> str:
        return tell(prose, self.referents)

    def phrase(self, prose: Prose) -> str:
        return tell(prose, self.referents, opens_sentence=False)

    def view(self) -> View:
        adventure, told, mystery = self.adventure, self.tell, self.adventure.mystery
        return {
            "format": FORMAT,
            "version": VERSION,
            "seed": adventure.seed,
            "title": told(adventure.title),
            "rules": adventure.rules,
            "foundation": adventure.foundation.value,
            "shape": adventure.shape.value,
            "length": adventure.length.value,
            "scheme": adventure.scheme,
            "hook": told(adventure.hook),
            "truth": told(adventure.truth),
            "choice": told(adventure.choice),
            "confession": told(adventure.confession),
            "advice": told(adventure.advice),
            "reward": {"text": self.phrase(adventure.reward), **worth_view(adventure.pay)},
            "cast": [self.person(person) for person in adventure.cast],
            "items": [
                {"id": item.id, "name": item.name, "description": told(item.description), **worth_view(item.worth)}
                for item in adventure.items
            ],
            "places": [
                {"id": p.id, "name": self.referents[p.id].name, "description": told(p.description)}
                for p in adventure.places
            ],
            "links": [
                {"from": link.from_, "to": link.to, "place": link.place, "text": told(link.text)}
                for link in adventure.links
            ],
            "omens": [told(omen) for omen in adventure.omens],
            "complications": [told(each) for each in adventure.complications],
            "secrets": [{"id": secret.id, "text": told(secret.text)} for secret in adventure.secrets],
            "evidence": [
                {
                    "id": e.id,
                    "text": told(e.text),
                    "secret": e.secret,
                    "scene": e.scene,
                    "trait": e.trait,
                    "clears": e.clears,
                }
                for e in adventure.evidence
            ],
            "mystery": mystery and {"suspects": list(mystery.suspects), "culprit": mystery.culprit},
            "scenes": [self.scene(scene) for scene in adventure.scenes],
            "start": adventure.scenes[0].id,
            "finale": adventure.scenes[-1].id,
            "endings": {name: told(text) for name, text in adventure.endings.items()},
        }

    def person(self, person: Person) -> View:
        return {
            "id": person.id,
            "name": self.referents[person.id].name,
            "pronouns": str(person.pronouns),
            "role": person.role.value,
            "trade": person.trade,
            "description": self.tell(joined([person.about, person.look, person.manner])),
            "want": self.phrase(person.want),
            "says": self.tell(person.says),
            "traits": list(person.traits),
            "motive": self.tell(person.motive) or None,
            "claim": self.tell(person.claim) or None,
            "stats": stats_view(person.stats),
            "treasure": person.treasure and worth_view(person.treasure),
        }

    def scene(self, scene: Scene) -> View:
        return {
            "id": scene.id,
            "title": self.tell(scene.title),
            "kind": scene.kind,
            "place": scene.place,
            "cast": list(scene.cast),
            "text": "\n\n".join(map(self.tell, scene.text)),
            "contest": {"kind": scene.contest.value, "against": scene.against}
            if scene.contest and scene.against
            else None,
            "approaches": [
                {
                    "text": self.tell(approach.text),
                    "skill": approach.skill.value,
                    "difficulty": approach.difficulty.value,
                    "check": approach.check,
                    "success": self.tell(approach.success),
                    "failure": self.tell(approach.failure),
                    "cost": approach.cost.value,
                }
                for approach in scene.approaches
            ],
            "leads": [{"to": lead.to, "text": self.tell(lead.text)} for lead in scene.leads],
        }
