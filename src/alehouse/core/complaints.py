"""What pydantic finds wrong with some input, in our own words and the reader's language."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import ErrorDetails

from alehouse.language import ENGLISH, N_, _, current, listing, ngettext, number

_BY_TYPE = {
    kind: message
    for kinds, message in {
        "missing": N_("is missing"),
        "extra_forbidden": N_("extra inputs are not permitted"),
        "int_type int_parsing int_from_float": N_("should be a whole number"),
        "int_parsing_size": N_("a number is too long"),
        "float_type float_parsing": N_("should be a valid number"),
        "finite_number": N_("should be a finite number"),
        "bool_type bool_parsing": N_("should be true or false"),
        "string_type string_unicode": N_("should be a valid string"),
        "list_type tuple_type set_type frozen_set_type": N_("should be a valid list"),
        "dict_type model_type model_attributes_type": N_("should be a valid dictionary"),
    }.items()
    for kind in kinds.split()
}
_BOUNDS = {
    "greater_than": ("gt", N_("should be greater than {bound}")),
    "greater_than_equal": ("ge", N_("should be greater than or equal to {bound}")),
    "less_than": ("lt", N_("should be less than {bound}")),
    "less_than_equal": ("le", N_("should be less than or equal to {bound}")),
}


def complaint(fault: ErrorDetails) -> str:
    """What is wrong with a field, to follow its name."""
    kind, facts = fault["type"], fault.get("ctx", {})
    if kind == "value_error":
        return str(facts["error"])
    if kind in _BY_TYPE:
        return _(_BY_TYPE[kind])
    if kind in _BOUNDS:
        name, message = _BOUNDS[kind]
        return _(message, bound=number(facts[name], ".15g"))
    if kind in ("literal_error", "enum"):
        # The choices come only as `'a', 'b' or 'c'`.
        return _("should be {choices}", choices=listing(facts["expected"].rsplit(" or ", 1), "or"))
    return _length(kind, facts) or (fault["msg"] if current() == ENGLISH else _("is not valid"))


def _length(kind: str, facts: Mapping[str, Any]) -> str:
    n = facts.get("min_length") or facts.get("max_length", 0)
    match kind:
        case "too_short":
            return ngettext("should have at least {n} item", "should have at least {n} items", n)
        case "too_long":
            return ngettext("should have at most {n} item", "should have at most {n} items", n)
        case "string_too_short":
            return ngettext(
                "should have at least {n} character", "should have at least {n} characters", n
            )
        case "string_too_long":
            return ngettext(
                "should have at most {n} character", "should have at most {n} characters", n
            )
    return ""
