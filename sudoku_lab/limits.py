"""The limits on counts that a caller gives."""

from typing import Any

MOST_STEPS = 100_000_000


def check_count(name: str, value: Any, least: int, most: int | None = None) -> None:
    allowed = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    is_number = hasattr(value, "__index__") or (isinstance(value, float) and value.is_integer())
    if not is_number or value < least or (most is not None and value > most):
        raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}")
