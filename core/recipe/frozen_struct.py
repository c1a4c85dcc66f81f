"""The base of every part of a recipe."""

from typing import Any, Self

import msgspec

_WHOLE_NUMBERS = range(-(2**63), 2**64)
"""Those that MessagePack holds."""


class FrozenStruct(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable, hashable record. An edit makes a new one."""

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed."""
        return msgspec.structs.replace(self, **changes)

    def given(self) -> dict[str, Any]:
        """Return the fields that differ from their defaults."""
        defaults = dict(zip(self.__struct_fields__[::-1], self.__struct_defaults__[::-1], strict=False))
        fields = msgspec.structs.asdict(self).items()
        return {name: value for name, value in fields if name not in defaults or value != defaults[name]}

    def canonical(self) -> Self:
        """Return a copy that encodes as every equal value does, for a file or a digest.

        msgspec omits a default only if it is the very same object, which it is not after a file or a pipe.
        """
        return type(self)(**{name: _canonical(value) for name, value in self.given().items()})


def _canonical(part: object) -> object:
    if isinstance(part, float) and part.is_integer() and int(part) in _WHOLE_NUMBERS:
        return int(part)
    if isinstance(part, int) and part not in _WHOLE_NUMBERS:
        return str(part)  # A long code in a filter, which reads its value as text anyway.
    if isinstance(part, tuple) and part and isinstance(part[0], FrozenStruct):
        return tuple(map(_canonical, part))
    return part.canonical() if isinstance(part, FrozenStruct) else part
