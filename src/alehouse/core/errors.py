"""The errors that bad input raises. Each message is fit to show to a player."""

from collections.abc import Callable, Iterable
from functools import reduce

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from alehouse.core.complaints import complaint as complaint
from alehouse.core.text import plain, quoted
from alehouse.language import ENGLISH, _, current, listing, ngettext


class InputError(ValueError):
    """Something that a person typed, sent or saved can't be used."""

    def __init__(self, *args: object, field: str | None = None) -> None:
        super().__init__(*args)
        self.field = field
        """The house rule, or the field of a form, that is at fault, if one is."""


class Faults(InputError):
    """All that is wrong with some files, each a whole sentence with its file, line and cause."""

    MOST_LISTED = 20

    def __init__(self, faults: Iterable[str], field: str | None = None) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults, field=field)

    @classmethod
    def of(cls, error: InputError) -> "Faults":
        """Any error as a list, which may be a list of one."""
        return error if isinstance(error, Faults) else cls([str(error)], error.field)

    def lines(self) -> list[str]:
        """As many as anyone would read, and then how many more there are."""
        if (more := len(self.faults) - self.MOST_LISTED) < 2:
            return list(self.faults)
        rest = ngettext("and {n} more fault", "and {n} more faults", more)
        return [*self.faults[: self.MOST_LISTED], rest]

    def __str__(self) -> str:
        return "\n".join(self.lines())


class IllegalMove(InputError):
    """A move that can't be read, or that the rules don't allow now."""


class ServiceError(InputError):
    """Why a server refuses something. Its `code` never changes, so programs can rely on it."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotFound(ServiceError):
    """There is no such table, or no such link."""


class Anonymous(ServiceError):
    """The caller showed neither a token nor a device."""


class Forbidden(ServiceError):
    """It is not the caller's to do."""


class Conflict(ServiceError):
    """It can't be done as the table stands."""


class Unavailable(ServiceError):
    """The fault is the server's, and asking again is safe."""


def stopping() -> Unavailable:
    return Unavailable("stopping", _("the server is stopping: try again once it is back"))


def unknown(
    kind: str, given: object, choices: Iterable[str], field: str | None = None
) -> InputError:
    """The error for a name that is not among `choices`, which it lists.

    Only English names the `kind`: elsewhere the sentence would have to agree with it.
    """
    name, right = quoted(given), listing(choices, "or")
    if current() == ENGLISH:
        cause = f"unknown {kind} {name}: {f'choose {right}' if right else 'there are none'}"
    elif right:
        cause = _("{name} is unknown: choose {choices}", name=name, choices=right)
    else:
        cause = _("{name} is unknown, and there is nothing to choose from", name=name)
    return InputError(cause, field=field)


def located(where: str, cause: object, line: int | None = None) -> str:
    """A cause behind its file or field, if it has one: `rules.toml, line 3: …`."""
    if line is not None:
        where = _("{file}, line {line}", file=where, line=line)
    return _("{where}: {cause}", where=where, cause=cause) if where else str(cause)


def invalid(
    error: ValidationError, about: str = "", called: Callable[[str], str] = str
) -> InputError:
    """A model's complaints as one error, with the field that the first of them is about.

    A validator of a whole model blames a field by raising an `InputError` that names it.
    """
    first = _faults(error)[0]
    cause = first.get("ctx", {}).get("error")
    blamed = cause.field if isinstance(cause, InputError) else None
    field = str(first["loc"][0]) if first["loc"] else blamed
    if isinstance(cause, Faults) and len(cause.faults) > 1:
        return Faults(cause.faults, field)
    return InputError(located(about, explain(error, called=called)), field=field)


def _faults(error: ValidationError) -> list[ErrorDetails]:
    faults = error.errors(include_url=False)
    # A list is also called too short when its items were merely wrong.
    return [fault for fault in faults if fault["type"] != "too_short"] or faults


def explain(error: ValidationError, most: int = 3, called: Callable[[str], str] = str) -> str:
    """A model's first few complaints, on one line. `called` gives the words for a field."""
    causes = [_explained(fault, called) for fault in _faults(error)[:most]]
    return reduce(lambda one, other: _("{one}; {other}", one=one, other=other), causes)


Complaint = tuple[tuple[int | str, ...], str]
"""The way to a field, which is empty for the model as a whole, and what is wrong there."""


def complaints(error: ValidationError, called: Callable[[str], str] = str) -> list[Complaint]:
    return [(fault["loc"], _explained(fault, called)) for fault in _faults(error)]


def _explained(fault: ErrorDetails, called: Callable[[str], str]) -> str:
    cause = complaint(fault)
    if fault["type"] != "value_error" and isinstance(fault["input"], str | int | float):
        cause = _("{cause} (got {given})", cause=cause, given=quoted(fault["input"]))
    steps = [
        _("item {number}", number=step + 1) if isinstance(step, int) else plain(step[:60])
        for step in fault["loc"]
    ]
    return located(", ".join([*map(called, steps[:1]), *steps[1:]]), cause)
