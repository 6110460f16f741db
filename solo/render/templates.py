"""Filling the Jinja templates. Every value is made harmless for the kind of document that it lands in."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined

from solo.errors import SoloError
from solo.files import bundled
from solo.render import escaping, overrides
from solo.render.marks import RULE, TAB, Marked, printable, styled
from solo.render.sandbox import Loader, Sandbox, fault_in_template
from solo.tables.english import capitalize

# By the ending of a template's name. Any other makes marked lines for the terminal.
ESCAPES: dict[str, Callable[[str], str]] = {"md": escaping.markdown, "html": escaping.html, "svg": escaping.html}


def render(template: str, **variables: Any) -> str:
    try:
        return _environment(template.split(".")[-2], tuple(overrides.folders)).get_template(template).render(variables)
    except SoloError:
        raise
    except Exception as error:
        raise fault_in_template(error) or error from None


@cache
def _environment(kind: str, folders: tuple[Path, ...]) -> Sandbox:
    escape = ESCAPES.get(kind, printable)
    environment = Sandbox(
        loader=Loader([*folders, bundled("templates")]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=bool(folders),
        optimized=False,
        finalize=lambda value: value if isinstance(value, Marked) else escape(str(value)),
    )
    environment.filters.update(style=styled, ratings=_ratings, sentence=capitalize, prose=escaping.writers_markdown)
    environment.filters.update(
        {name: getattr(escaping, name) for name in ("mermaid", "code", "node", "yaml", "lonelog")}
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
