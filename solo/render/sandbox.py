"""Running templates that anybody may have written. They can read no file but another template."""

from collections.abc import Callable, Sequence
from pathlib import Path, PurePath
from types import BuiltinFunctionType, TracebackType
from typing import Any

from jinja2 import BaseLoader, Environment, TemplateNotFound, TemplateSyntaxError
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from solo.errors import SoloError, Where
from solo.files import read_text

ENDING = ".j2"
LONGEST_REPEAT = 1_000_000
MEND = "Correct it, or remove it to use the built-in one. `solo templates copy` gives that to start from."


class Loader(BaseLoader):
    """From the first folder that has it. A link that leads out of its folder is not followed."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = folders

    def find(self, name: str) -> Path | None:
        for folder in self.folders:
            path = folder / name
            if name.endswith(ENDING) and path.is_file() and path.resolve().is_relative_to(folder.resolve()):
                return path
        return None

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        if (path := self.find(template)) is None:
            raise TemplateNotFound(template, f"there is no template called '{template}'")
        written = path.stat().st_mtime_ns
        return read_text(path), str(path), lambda: self.find(template) == path and path.stat().st_mtime_ns == written


class Sandbox(ImmutableSandboxedEnvironment):
    """Besides Jinja's own guards: no paths, and no calling into the program."""

    intercepted_binops = frozenset(("*", "**"))

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return not isinstance(obj, PurePath) and super().is_safe_attribute(obj, attr, value)

    def is_safe_callable(self, obj: Any) -> bool:
        module = getattr(obj, "__module__", None) or type(obj).__module__
        return isinstance(obj, BuiltinFunctionType) or module.startswith(("jinja2", "builtins"))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        sizes = [abs(each) if isinstance(each, int | float) else len(each) for each in (left, right)]
        repeats = not all(isinstance(each, int | float) for each in (left, right))
        if (repeats and sizes[0] * sizes[1] > LONGEST_REPEAT) or (
            operator == "**" and max(sizes) > LONGEST_REPEAT**0.5
        ):
            raise SecurityError("that would be too large")
        return super().call_binop(context, operator, left, right)


def fault_in_template(error: Exception) -> SoloError | None:
    """With its file and line, if it came from a template."""
    if isinstance(error, TemplateSyntaxError):
        return SoloError(
            f"This template cannot be read: {(error.message or '').rstrip('.')}.",
            MEND,
            Where(error.filename or "", error.lineno),
        )
    where, step = None, error.__traceback__
    while isinstance(step, TracebackType):
        if step.tb_frame.f_code.co_filename.endswith(ENDING):
            where = Where(step.tb_frame.f_code.co_filename, step.tb_lineno)
        step = step.tb_next
    cause = (
        "it goes round for ever" if isinstance(error, RecursionError) else str(error).rstrip(".") or "it is too large"
    )
    return SoloError(f"This template cannot be filled in: {cause}.", MEND, where) if where else None
