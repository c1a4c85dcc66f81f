"""The base of every part of a recipe."""

from typing import Any, Self

import msgspec


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable, hashable record. An edit makes a new one."""

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return msgspec.structs.replace(self, **changes)

    def canonical(self) -> Self:
        """An equal value that encodes as every equal value does.

        msgspec omits a default only if it is the very same object, which it is not after a file or a pipe.
        """
        fields = ((field, getattr(self, field.name)) for field in msgspec.structs.fields(self))
        return self.but(
            **{f.name: f.default if value == f.default else _canonical(value) for f, value in fields}
        )


def _canonical(part: object) -> object:
    if isinstance(part, float) and part.is_integer():
        return int(part)
    if isinstance(part, tuple) and part and isinstance(part[0], Value):
        return tuple(map(_canonical, part))
    return part.canonical() if isinstance(part, Value) else part
