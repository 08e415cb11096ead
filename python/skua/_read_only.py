"""Mappings that are copies of what skua holds, so that a change to one would be lost."""

from typing import Any, NoReturn


class ReadOnlyDict(dict[str, float]):
    """Raises TypeError on any change. `dict(it)` and `it.copy()` give one that may be changed."""

    def __init__(self, items: dict[str, float], advice: str) -> None:
        super().__init__(items)
        self._advice = advice

    def _refuse(self, *_arguments: Any, **_keywords: Any) -> NoReturn:
        raise TypeError(f"this mapping is read-only: {self._advice}")

    def __reduce__(self) -> tuple[type[dict[str, float]], tuple[dict[str, float]]]:
        return dict, (dict(self),)

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse
