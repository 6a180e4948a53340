"""What each catalogue must hold: the messages of its package, less those of one within it."""

from collections.abc import Iterable
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from scripts.translations.compiling import SOURCE, forms, read
from scripts.translations.extracting import GLUED, Use

Key = tuple[str | None, str | tuple[str, str]]


def key(message: Message) -> Key:
    return message.context, tuple(message.id) if message.pluralizable else message.id


def is_translated(message: Message) -> bool:
    return all(forms(message.string or "")) and not message.fuzzy


def languages(source: Path) -> list[str]:
    return sorted(path.stem for path in source.glob("locale/*.po"))


def wanted(source: Path, uses: Iterable[Use]) -> dict[Path, dict[Key, list[str]]]:
    """For each `locale` folder, its messages, each with the files that use it."""
    folders = {folder: {} for folder in sorted(source.rglob("locale"))}
    for use in uses:
        if GLUED not in use:
            folder = next(at / "locale" for at in use.path.parents if at / "locale" in folders)
            text = (use.message, use.plural) if use.plural else use.message
            files = folders[folder].setdefault((use.context, text), [])
            if (file := use.path.relative_to(folder.parent).as_posix()) not in files:
                files.append(file)
    return folders


def translations(source: Path, language: str) -> dict[Key, Message]:
    paths = sorted(source.rglob(f"locale/{language}.po"))
    found = (message for path in paths for message in read(path) if message.id)
    return {key(message): message for message in sorted(found, key=is_translated)}


def update(path: Path, messages: dict[Key, list[str]], known: dict[Key, Message]) -> None:
    """Rewrite a catalogue with these messages alone. One that has moved keeps its translation."""
    catalogue = Catalog(Locale.parse(path.stem), fuzzy=False)
    if (main := SOURCE / "locale" / path.name).exists():  # whose plural rule holds for all
        catalogue.mime_headers = [("Plural-Forms", read(main).plural_forms)]
    own = {key(message): message for message in read(path)} if path.exists() else {}
    for (context, text), files in messages.items():
        found = [each for each in (own.get((context, text)), known.get((context, text))) if each]
        old = max(found, key=is_translated, default=Message(text))
        places = [(file, None) for file in files]
        catalogue.add(text, old.string, places, old.flags, (), old.user_comments, context=context)
    write(path, catalogue)


def write(path: Path, catalogue: Catalog) -> None:
    """With no dates and no line numbers, so that it changes only when its messages do."""
    header = {
        "Language": path.stem,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": catalogue.plural_forms,
    }
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}  # editors would refuse elision
    with path.open("wb") as file:
        lines = "".join(f'"{name}: {value}\\n"\n' for name, value in header.items())
        file.write(f'msgid ""\nmsgstr ""\n{lines}\n'.encode())
        write_po(file, catalogue, width=100, omit_header=True, include_lineno=False)
