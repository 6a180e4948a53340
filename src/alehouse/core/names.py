"""Players' names: which will do, and which could be taken for each other.

A name that is given now goes through `clean`, and then `distinct` among those at its table. A name
that was stored is never refused: `mended` makes such names fit to play under.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import count

from alehouse.core.errors import InputError
from alehouse.core.text import FLAG, MAX_NAME, as_typed, quoted
from alehouse.language import ENGLISH, N_, _, by_language, current

GUEST = "Guest"
"""As it is stored. `shown` translates it."""
_READER = N_("You")
"""What the game calls whoever is reading."""
_OURS = {
    re.compile(f"{message.format(number='(?P<number>[0-9]+)')}(?P<second> [0-9]+)?"): message
    for message in (
        N_("Guest"),
        N_("Player {number}"),
        N_("Random bot"),
        N_("Easy bot"),
        N_("Medium bot"),
        N_("Best bot"),
        N_("Level {number} bot"),
    )
}
"""The names that we give. They are stored in English, whoever set the table up."""
_BARE_LEVEL = re.compile("^(Random|Easy|Medium|Best|Level [0-9]+)(?=( [0-9]+)?$)")

# Unicode's Default_Ignorable_Code_Point, which `unicodedata` lacks, and the object placeholder.
_UNSEEN = (
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\ufe00-\ufe0f\ufeff\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
_BLANK = re.compile("[\u2800\u3164\uffa0\U0001d159]")  # letters and signs that are drawn as a gap
_IDLE = re.compile(f"(?<![^ A-Za-z]){_UNSEEN}+")  # where no emoji or script has a use for them
_UNSEEN_BUT_FLAGS = re.compile(f"({FLAG})|{_UNSEEN}")

# What is drawn as one with the character before it, besides marks: skin tones and a flag's tags.
_ATTACHED = re.compile(f"[\U0001f3fb-\U0001f3ff]|{_UNSEEN}")
_REGION = "[\U0001f1e6-\U0001f1ff]"  # two of these letters make a country's flag
_HALF_A_FLAG = re.compile(f"(?<!{_REGION})(?:{_REGION}{_REGION})*{_REGION}$")

_TWINS = str.maketrans(
    "АВЕКМНОРСТУХЅЈԚԜҮаеорсухѕіјһԁԛԝү"  # Cyrillic
    "ΑΒΕΖΗΚΜΝΟΡΤΥΧϹͿαονρυιϳ"  # Greek
    "օսոհɑɡı"  # Armenian, and Latin's own rarer letters
    "IІӀӏΙǀ|‘’ʼ‐‑–",  # strokes, apostrophes and dashes
    "ABEKMHOPCTYXSJQWYaeopcyxsijhdqwy"
    "ABEZHKMNOPTYXCJaovpuij"
    "ounhagi"
    "lllllll'''---",
)  # fmt: skip


def clean(text: str) -> str:
    """A name as it is kept, or an `InputError` about the field `name` that says why it won't do."""
    name = _tidy(text)
    if not shows(name):
        raise InputError(_("a name can't be empty or invisible"), field="name")
    if len(name) > MAX_NAME:
        cause = _("a name can't be longer than {most} characters", most=MAX_NAME)
        raise InputError(cause, field="name")
    if alike(name, _READER):
        cause = _(
            "{name} is what the game calls whoever is reading: choose another name",
            name=quoted(name),
        )
        raise InputError(cause, field="name")
    return name


def usable(text: str) -> bool:
    """Whether `clean` takes it."""
    try:
        clean(text)
    except InputError:
        return False
    return True


def is_guest(name: str) -> bool:
    """Whether it is what someone without a name is called, such as Guest 2."""
    return bool(re.fullmatch(f"{GUEST}( [0-9]+)?", name))


def alike(one: str, other: str) -> bool:
    """Whether two names look the same, or differ only in case."""
    one, other = _seen(one), _seen(other)
    # Apart, since I passes for l and is the capital of i, but Ali doesn't pass for All.
    return _shape(one) == _shape(other) or _shape(one.casefold()) == _shape(other.casefold())


def distinct(name: str, taken: Collection[str]) -> str:
    """A second Anna becomes Anna 2, so that the log can tell them apart."""
    stem, numbers = _shortened(name, MAX_NAME - 3), count(2)
    while any(alike(name, other) for other in taken):
        name = f"{stem} {next(numbers)}"
    return name


def mended(names: Iterable[str]) -> tuple[str, ...]:
    """Stored names in seat order, each usable and unlike the rest. Good ones stay as they are."""
    found: list[str] = []
    for number, name in enumerate(names, 1):
        found.append(distinct(clean(name) if usable(name) else f"Player {number}", found))
    return tuple(found)


@by_language(lru_cache(4096))
def shown(names: tuple[str, ...]) -> tuple[str, ...]:
    """A table's stored names for the reader: ours translated, and still none like another."""
    if current() == ENGLISH:
        return names
    found, reader = list(names), _(_READER)
    for seat, name in enumerate(names):
        if (local := _translated(name)) != name or alike(name, reader):
            found[seat] = distinct(local, [reader, *found[:seat], *found[seat + 1 :]])
    return tuple(found)


def with_bots_in_full(names: Sequence[str], bots: Collection[int]) -> Sequence[str]:
    """Ready for `shown`. A terminal calls a bot just `Best`, which a person may be called too."""
    if current() == ENGLISH:
        return names
    return [
        _BARE_LEVEL.sub(r"\1 bot", name) if seat in bots else name
        for seat, name in enumerate(names)
    ]


def _translated(name: str) -> str:
    for pattern, message in _OURS.items():
        if found := pattern.fullmatch(name):
            return _(message, **found.groupdict()) + (found["second"] or "")
    return name


def _tidy(text: str) -> str:
    spaced = _BLANK.sub(" ", as_typed(text))
    return unicodedata.normalize("NFC", as_typed(_IDLE.sub("", spaced)))


def _seen(name: str) -> str:
    """Without what isn't drawn, and with wide, bold and other styled letters as ordinary ones."""
    drawn = _UNSEEN_BUT_FLAGS.sub(r"\1", _tidy(name))
    return as_typed(unicodedata.normalize("NFKD", drawn))


def _shape(name: str) -> str:
    return name.translate(_TWINS)


def shows(name: str) -> bool:
    """Whether any of it can be seen."""
    return any(char != " " and not _is_mark(char) for char in _seen(name))


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _shortened(name: str, longest: int) -> str:
    """Cut where it splits no emoji, and parts no letter from its marks."""
    for end in range(longest, 0, -1):
        kept, following = name[:end], name[end : end + 1]
        joined = kept.endswith("\u200d") or _HALF_A_FLAG.search(kept)
        if not following or not (joined or _is_mark(following) or _ATTACHED.match(following)):
            return kept.rstrip()
    return name[:longest]
