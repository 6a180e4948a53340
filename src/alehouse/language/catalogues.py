"""Finds the compiled catalogues: `locale/LANGUAGE.mo` in Alehouse and in each game's package."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from alehouse.language.pseudo import PseudoTranslations

ENGLISH = "en"
PSEUDO = "qps"
"""English made strange and long, to show what is untranslated or cramped. It is never offered."""

_HOME = Path(__file__).parents[1]


@cache
def languages() -> tuple[str, ...]:
    """Those on offer, English first."""
    return (ENGLISH, *sorted(path.stem for path in _HOME.glob("locale/*.mo")))


def speaks(module: str, language: str) -> bool:
    """Whether the package that holds a module is translated."""
    return language == ENGLISH or f"{module}.".startswith(_translated(language))


@cache
def catalogue(language: str) -> NullTranslations:
    """All of a language's messages. Ours come first, so that no plug-in can reword them."""
    whole = PseudoTranslations() if language == PSEUDO else NullTranslations()
    for paths in _files(language).values():
        for path in paths:
            with path.open("rb") as file:
                whole.add_fallback(GNUTranslations(file))
    if isinstance(whole, PseudoTranslations):
        whole.seal()
    return whole


@cache
def _translated(language: str) -> tuple[str, ...]:
    return tuple(f"{package}." for package, paths in _files(language).items() if paths)


def _files(language: str) -> dict[str, list[Path]]:
    from importlib.metadata import entry_points  # slow, and English has no need of it
    from importlib.util import find_spec

    folders = {"alehouse": _HOME}
    for entry in entry_points(group="alehouse.games"):
        spec = None if entry.module.startswith("alehouse.") else find_spec(entry.module)
        if spec and spec.parent and spec.origin:
            folders[spec.parent] = Path(spec.origin).parent
    name = languages()[-1] if language == PSEUDO else language
    return {package: sorted(at.rglob(f"locale/{name}.mo")) for package, at in folders.items()}
