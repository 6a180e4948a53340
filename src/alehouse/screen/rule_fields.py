"""A game's house rules as the fields of a form, made from their model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from alehouse.core.game import Game
from alehouse.core.rules import HouseRules, Preset, spell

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


def fields(rules: HouseRules, form: Mapping[str, object] | None = None) -> list[Field]:
    """A field for each house rule, holding what was typed into `form` or else its value."""
    changed, made = rules.changed(), []
    for name, info in type(rules).model_fields.items():
        value = form.get(PREFIX + name, getattr(rules, name)) if form else getattr(rules, name)
        made.append(_field(name, info, value, name in changed, name in rules.path_rules))
    return made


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


def usual(kind: type[Game]) -> dict[str, str]:
    """Each rule's default, in words."""
    return {field.name: field.shown for field in fields(kind.Rules())}


def presets(kind: type[Game]) -> list[tuple[Preset, dict[int, dict[str, str]]]]:
    """The usual rules and each preset, with every control's value by the number of players."""
    offered = [Preset("Usual", "", {}), *kind.presets.values()] if kind.presets else []
    return [
        (preset, {count: _values(kind, preset.rules_for(count)) for count in kind.player_counts})
        for preset in offered
    ]


def _values(kind: type[Game], rules: Mapping[str, object]) -> dict[str, str]:
    made = fields(kind.Rules.read(kind.preselect(kind.table_rules, rules)))
    return {PREFIX + field.name: field.value for field in made if field.control != "files"}
