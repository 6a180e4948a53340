"""A game's house rules as the fields of a form, made from their model."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from alehouse.core.game import Game
from alehouse.core.parts.owner import OwnersFiles
from alehouse.core.rules import HouseRules, Preset, spell
from alehouse.language import _, pgettext

PREFIX = "rule-"


@dataclass(frozen=True)
class Field:
    """Its words are in the language in force. Its `value` is what a form sends."""

    name: str
    title: str
    description: str
    control: Literal["switch", "choice", "number", "text", "files"]
    value: str
    changed: bool
    choices: Mapping[str, str] | None = None
    """Each one's label by its value."""
    least: int | None = None
    most: int | None = None

    @property
    def shown(self) -> str:
        """The value in words."""
        if self.control == "files":
            own = self.value or pgettext("files", "your own")
            return own if self.changed else pgettext("files", "Alehouse's")
        words = self.choices or {
            "true": pgettext("setting", "on"),
            "false": pgettext("setting", "off"),
            "": pgettext("setting", "none"),
        }
        return words.get(self.value, self.value)


def fields(rules: HouseRules, form: Mapping[str, object] | None = None) -> list[Field]:
    """A field for each house rule, holding what was typed into `form` or else its value."""
    changed, made = rules.changed(), []
    for name in type(rules).model_fields:
        value = form.get(PREFIX + name, getattr(rules, name)) if form else getattr(rules, name)
        made.append(_field(type(rules), name, value, name in changed))
    return made


def _field(model: type[HouseRules], name: str, value: object, changed: bool) -> Field:
    info = model.model_fields[name]
    label = (name, model.title_of(name), model.help_of(name))
    if name in model.path_rules:
        return Field(*label, "files", "", changed)
    text = "" if value is None else spell(value)
    if info.annotation is bool:
        return Field(*label, "switch", text, changed)
    if get_origin(info.annotation) is Literal:
        values = map(spell, get_args(info.annotation))
        choices = {each: model.choice_of(name, each) for each in values}
        return Field(*label, "choice", text, changed, choices)
    if info.annotation in (int, int | None):
        least, most = (_bound(info, side) for side in ("ge", "le"))
        return Field(*label, "number", text, changed, least=least, most=most)
    return Field(*label, "text", text, changed)


def _bound(info: FieldInfo, side: str) -> int | None:
    return next((getattr(rule, side) for rule in info.metadata if hasattr(rule, side)), None)


@dataclass(frozen=True)
class Usual:
    """What a field is compared with, in words."""

    offered: str
    """What a fresh form has."""
    blank: str
    """What an empty field stands for: the rule's default."""


def usual(offered: HouseRules) -> dict[str, Usual]:
    pairs = zip(fields(offered), fields(type(offered)()), strict=True)
    return {field.name: Usual(field.shown, default.shown) for field, default in pairs}


def unusual(game: Game) -> list[Field]:
    """The rules in which a game differs from what a new table has preselected."""
    offered = game.Rules.read(game.table_rules)
    files = OwnersFiles.of(game).title() if game.parts.owner else ""
    return [
        replace(field, value=files) if field.control == "files" else field
        for field in fields(game.rules)
        if getattr(game.rules, field.name) != getattr(offered, field.name)
    ]


def presets(kind: type[Game]) -> list[tuple[Preset, dict[int, dict[str, str]]]]:
    """The usual rules and each preset, with the controls' values by the number of players.

    Only the usual rules set every control. The rest leave alone what no preset is about.
    """
    if not kind.presets:
        return []
    counts, usual = kind.player_counts, _values(kind, {})
    offered = [
        (_worded(preset), {count: _values(kind, preset.rules_for(count)) for count in counts})
        for preset in kind.presets.values()
    ]
    settings = [values for _preset, by_count in offered for values in by_count.values()]
    unset = [name for name in usual if all(values[name] == usual[name] for values in settings)]
    for values, name in product(settings, unset):
        del values[name]
    return [(Preset(pgettext("preset", "Usual"), "", {}), dict.fromkeys(counts, usual)), *offered]


def _worded(preset: Preset) -> Preset:
    return replace(preset, title=_(preset.title), about=_(preset.about))


def _values(kind: type[Game], rules: Mapping[str, object]) -> dict[str, str]:
    made = fields(kind.Rules.read(kind.preselect(kind.table_rules, rules)))
    return {PREFIX + field.name: field.value for field in made if field.control != "files"}
