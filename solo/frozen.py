"""Frozen dataclasses that are quick to define.

`dataclass` compiles six methods for each class on every start, and for a short command that is much of the wait. These
leave out the three that compare and print, so use `dataclass` itself for a value that is compared.
"""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def frozen(cls: type[T]) -> type[T]:
    return _frozen(cls, kw_only=False)


@dataclass_transform(frozen_default=True, kw_only_default=True)
def frozen_by_keyword(cls: type[T]) -> type[T]:
    return _frozen(cls, kw_only=True)


def _frozen(cls: type[T], *, kw_only: bool) -> type[T]:
    # Without a docstring, `dataclass` would work out the signature to make one.
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(frozen=True, eq=False, repr=False, kw_only=kw_only)(cls)
