"""A game's house rules as the fields of a form, made from their model, and back again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from alehouse.core.rules import HouseRules, spell

PREFIX = "rule-"


@dataclass(frozen=True)
class Field:
    name: str
    title: str
    description: str
    control: Literal["switch", "choice", "number", "text", "files"]
    value: str
    changed: bool
    choices: tuple[str, ...] = ()
    least: int | None = None
    most: int | None = None

    @property
    def shown(self) -> str:
        """The value in words."""
        if self.control == "files":
            return "your own" if self.changed else "ours"
        return {"true": "on", "false": "off", "": "none"}.get(self.value, self.value)


def fields(rules: HouseRules) -> list[Field]:
    """A field for each house rule, holding its present value."""
    changed = rules.changed()
    return [
        _field(name, info, getattr(rules, name), name in changed, name in rules.path_rules)
        for name, info in type(rules).model_fields.items()
    ]


def _field(name: str, info: FieldInfo, value: object, changed: bool, upload: bool) -> Field:
    label = (name, info.title or name.replace("_", " ").capitalize(), info.description or "")
    if upload:
        return Field(*label, "files", "", changed)
    text = "" if value is None else spell(value)
    if info.annotation is bool:
        return Field(*label, "switch", text, changed)
    if get_origin(info.annotation) is Literal:
        return Field(*label, "choice", text, changed, tuple(map(spell, get_args(info.annotation))))
    if info.annotation in (int, int | None):
        least, most = (_bound(info, side) for side in ("ge", "le"))
        return Field(*label, "number", text, changed, least=least, most=most)
    return Field(*label, "text", text, changed)


def _bound(info: FieldInfo, side: str) -> int | None:
    return next((getattr(rule, side) for rule in info.metadata if hasattr(rule, side)), None)


def typed(form: Mapping[str, object]) -> dict[str, object]:
    """The rules in a form that was sent. An empty field means the default."""
    return {
        key.removeprefix(PREFIX): value
        for key, value in form.items()
        if key.startswith(PREFIX) and isinstance(value, str) and value.strip()
    }
