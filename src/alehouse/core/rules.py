"""House rules: the base of each game's model of them, and the ways in which they are given."""

import os
import re
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError

from alehouse.core.errors import InputError, invalid, located, unknown
from alehouse.core.files import read_text, read_toml
from alehouse.core.text import plain, quoted
from alehouse.language import _, pgettext

_on_a_form = ContextVar("on_a_form", default=False)


class HouseRules(BaseModel):
    """A game's options. Each field has a default and a description."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    path_rules: ClassVar[frozenset[str]] = frozenset()
    """The rules that may be given as the path of a file or folder, in place of their data."""

    @classmethod
    def read(cls, given: Mapping[str, object], *, paths: bool = True) -> Self:
        """Check rules given as values or as typed text.

        `paths=False` is for rules that came from someone else, who may not name a file here.
        """
        values: dict[str, object] = {}
        for key, value in given.items():
            name = rule_name(key)
            if name not in cls.model_fields:
                raise unknown("house rule", key, cls.model_fields, name)
            if name in values:
                raise InputError(_("house rule {rule} is given twice", rule=name), field=name)
            if name not in cls.path_rules:
                value = _as_meant(name, value, cls.model_fields[name].annotation)
            elif isinstance(value, str | os.PathLike) and not paths:
                cause = _("house rule {rule} must be spelled out here, not a path", rule=name)
                raise InputError(cause, field=name)
            values[name] = value
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            about = "" if _on_a_form.get() else _("house rules")
            raise invalid(error, about, cls.named) from None

    @classmethod
    def read_form(cls, given: Mapping[str, object]) -> Self:
        """Like `read`, for rules that someone has filled in under their titles."""
        token = _on_a_form.set(True)
        try:
            return cls.read(given, paths=False)
        finally:
            _on_a_form.reset(token)

    @classmethod
    def title_of(cls, rule: str) -> str:
        return _(cls.model_fields[rule].title or rule.replace("_", " ").capitalize())

    @classmethod
    def help_of(cls, rule: str) -> str:
        return _(" ".join((cls.model_fields[rule].description or "").split()))

    @classmethod
    def choice_of(cls, rule: str, value: str) -> str:
        """What one of a rule's choices is called. It is typed in English all the same."""
        return pgettext(rule, value)

    @classmethod
    def named(cls, rule: str) -> str:
        """A rule as a refusal names it: as it is typed, or by its title if it is on a form."""
        titled = _on_a_form.get() and rule in cls.model_fields
        return _("“{title}”", title=cls.title_of(rule)) if titled else rule

    @classmethod
    def from_file(cls, path: Path) -> dict[str, object]:
        """The rules in a TOML file, where a path counts from that file's folder."""
        document = read_toml(path)
        if set(document) == {"rules"} and isinstance(document["rules"], dict):
            document = document["rules"]
        values: dict[str, object] = {}
        for key, value in document.items():
            name = rule_name(key)
            if name in values:
                cause = _("house rule {rule} is given twice", rule=quoted(name))
                raise InputError(located(plain(str(path)), cause))
            is_path = name in cls.path_rules and isinstance(value, str)
            values[name] = str(path.parent / value) if is_path else value
        return values

    def changed(self) -> dict[str, Any]:
        """The rules that differ from the defaults, as JSON values."""
        usual = type(self)()
        names = {name for name, value in self if value != getattr(usual, name)}
        return self.model_dump(mode="json", include=names)


@dataclass(frozen=True)
class Preset:
    """House rules that go well together, offered under a name."""

    title: str
    about: str
    """What it does to the game, in a sentence."""
    rules: Mapping[str, object]
    by_players: Mapping[int, Mapping[str, object]] = field(default_factory=dict)
    """What it has instead for some numbers of players."""

    def rules_for(self, players: int | None) -> Mapping[str, object]:
        return {**self.rules, **self.by_players.get(players or 0, {})}


def rule_name(key: object) -> str:
    """`Turn-Limit` and `turn limit` both mean `turn_limit`."""
    return re.sub(r"[\s-]+", "_", str(key).strip().lower())


def where_given(path: Path, name: str) -> str:
    """`FILE, line N` for a rule in a rule file, or just the file if its line can't be told."""
    lines = read_text(path).split("\n") if path.is_file() else []  # a pipe can be read only once
    for number, line in enumerate(lines, 1):
        if rule_name(line.partition("=")[0].strip(" \t\"'[]")) == name:
            return _("{file}, line {line}", file=plain(str(path)), line=number)
    return plain(str(path))


def parse_rules(pairs: Iterable[str]) -> dict[str, object]:
    """Rules written as `NAME=VALUE`. The last one of a name counts."""
    values: dict[str, object] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(_("write a house rule as NAME=VALUE, not {given}", given=quoted(pair)))
        values[rule_name(name)] = value.strip()
    return values


def spell(value: object) -> str:
    """A rule's value as `--rule` takes it; data that is given as a path goes by its name."""
    if isinstance(value, Mapping):
        return str(value.get("name", "…"))
    if isinstance(value, list | tuple):
        return ",".join(map(spell, value))
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def is_list(annotation: object) -> bool:
    """Whether a rule of this type is a tuple, or perhaps None."""
    return tuple in map(get_origin, (annotation, *get_args(annotation)))


def _as_meant(name: str, value: object, annotation: object) -> object:
    if isinstance(value, bool) and annotation is not bool:
        cause = _("house rule {rule} is not one to turn on or off: give it a value", rule=name)
        raise InputError(cause, field=name)
    if isinstance(value, str):
        value = value.strip().lower()
    if value in ("none", "null") and get_origin(annotation) is not tuple:
        return None
    if is_list(annotation) and isinstance(value, str | int):
        return re.findall(r"[^\s,;\[\]()]+", str(value))
    return value
