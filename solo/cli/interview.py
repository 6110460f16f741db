"""Asking a player questions, one at a time."""

import sys

import click

from solo.errors import SoloError, suggest
from solo.render.templates import render
from solo.render.terminal import show
from solo.rules.game import Question


def ask_player(question: Question) -> str:
    """On a terminal a slip is asked again. From a pipe, each line is an answer, or blank for the suggestion."""
    if not sys.stdin.isatty():
        return _chosen(question, sys.stdin.readline())
    show(render("question.txt.j2", question=question))
    while True:
        try:
            return _chosen(
                question, click.prompt(f"[{question.suggestion}]", "", show_default=False, prompt_suffix=" ")
            )
        except SoloError as error:
            click.echo(str(error))


def _chosen(question: Question, typed: str) -> str:
    """A choice can be named by either half, or by any beginning that fits no other."""
    answer = " ".join(typed.split()) or question.suggestion
    if not question.choices:
        return answer
    names = {part.casefold(): key for key in question.choices for part in (key, *key.split("/"))}
    fitting = {key for name, key in names.items() if name.startswith(answer.casefold())}
    if answer.casefold() in names or len(fitting) == 1:
        return names.get(answer.casefold()) or fitting.pop()
    if fitting:
        raise SoloError(f"'{answer}' could be {' or '.join(sorted(fitting))}.", "Type more of it.")
    raise SoloError(
        f"'{answer}' is not one of the choices for “{question.text}”",
        suggest(answer, names, f"Use one of: {', '.join(question.choices)}."),
    )
