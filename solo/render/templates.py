"""Filling the Jinja templates. Every value is made harmless for the kind of document that it lands in."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from solo.files import bundled
from solo.render.marks import RULE, TAB, Marked, printable, styled
from solo.tables.english import capitalize

MARKDOWN_SIGNS = r"[\\`*_\[\]<>|#~$]|&(?=#?\w+;)|^[-+=]"
MARKDOWN_NUMBERING = r"^(\d+)([.)])(?=\s|$)"


def render(template: str, **variables: Any) -> str:
    """A template whose name ends `.md.j2` makes Markdown; any other makes marked lines for the terminal."""
    return _environment(template.endswith(".md.j2")).get_template(template).render(variables)


@cache
def _environment(for_markdown: bool) -> Environment:
    escape: Callable[[str], str] = _markdown if for_markdown else printable
    environment = Environment(
        loader=FileSystemLoader(bundled("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,
        finalize=lambda value: value if isinstance(value, Marked) else escape(str(value)),
    )
    environment.filters.update(
        style=styled, ratings=_ratings, sentence=capitalize, mermaid=_mermaid, code=_code, node=_node
    )
    # What a macro gives has been made harmless already, value by value.
    environment.filters.update(marked=Marked)
    environment.globals.update(rule=Marked(RULE), tab=Marked(TAB))
    return environment


def _ratings(person: dict[str, Any]) -> str:
    """Someone's numbers on one line: the skills above their lowest, best first, then the meters."""
    meters = dict(person["stats"])
    skills, talents, treasure = meters.pop("skills"), meters.pop("talents"), person.get("treasure")
    rest = min(skills.values())
    best = [
        f"{skill} {rating}" + (f" (talent {talents[skill]})" if skill in talents else "")
        for skill, rating in sorted(skills.items(), key=lambda pair: -pair[1])
        if rating > rest
    ]
    sentences = [", ".join([*best, f"others {rest}"]), capitalize(", ".join(f"{k} {v}" for k, v in meters.items()))]
    owned = [f"Treasure: {treasure['worth']} (impact {treasure['impact']})"] if treasure else []
    return ". ".join(sentences + owned) + "."


def _markdown(text: str) -> str:
    return re.sub(MARKDOWN_NUMBERING, r"\1\\\2", re.sub(MARKDOWN_SIGNS, r"\\\g<0>", printable(text)))


def _mermaid(text: str) -> Marked:
    """A quoted label, with anything that Mermaid could act on written as a character code."""
    return Marked('"' + re.sub(r"[!-&(-+/:-@\[-`{-~]", lambda sign: f"#{ord(sign[0])};", printable(text)) + '"')


def _node(id: str) -> Marked:
    return Marked(re.sub(r"\W", "_", id))


def _code(text: str) -> Marked:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return Marked(f"{fence}{padding}{printable(text)}{padding}{fence}")
