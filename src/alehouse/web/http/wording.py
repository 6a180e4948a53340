"""What a page needs to know of languages: those on offer, and its scripts' words."""

from functools import cache

from alehouse.language import (
    ENGLISH,
    N_,
    _,
    by_language,
    languages,
    pgettext,
    speaking,
)

SCRIPTS_SAY = (
    N_("A move was taken back."),
    N_("Board"),
    N_("Close Alehouse's other tabs first: it never updates under a game."),
    N_("Connection lost. Trying again…"),
    N_("Copied"),
    N_("Drawing your kit. With new house rules that can take a few minutes."),
    N_("Link copied."),
    N_("Move {number} of {last}"),
    N_("No answer came, but the table has changed since. This is how it stands."),
    N_("Nothing can be saved on this device just now, so the game waits. Is it full?"),
    N_("Only one move: it is made for you."),
    N_("Report"),
    N_("Starting…"),
    N_("Tap to go on."),
    N_("The bots are playing. This takes a few seconds…"),
    N_("The coach is thinking…"),
    N_("The game is over. Undo takes that move back."),
    N_("The link is selected: copy it from there."),
    N_("The server can't be reached. Try again."),
    N_("The table can't be reached. Try again."),
    N_("The table has been put back to an earlier point."),
    N_("The tips will be shown again."),
    N_("Waiting for players"),
    N_("Your own house rules."),
    N_("Your turn"),
    N_("as usual"),
    N_("that couldn't be sent: if you have edited the files, choose them again"),
    N_("that didn't work"),
    N_("the server can't be reached: try again"),
    N_("this browser can't reach its push service: try again"),
    N_("{rule}: {setting}"),
)
"""Every message that a script passes to the `_` of `words.js`."""


@by_language(cache)
def script_words() -> dict[str, str]:
    """Those that differ from the English, which the scripts have."""
    return {english: _(english) for english in SCRIPTS_SAY if _(english) != english}


@cache
def own_names() -> dict[str, str]:
    """What each language on offer calls itself, by its tag."""
    names: dict[str, str] = {}
    for language in languages():
        with speaking(language):
            name = pgettext("the name of the language of this catalogue", "English")
        unnamed = language != ENGLISH and name == names[ENGLISH]
        names[tag(language)] = tag(language) if unnamed else name
    return names


def tag(language: str) -> str:
    """As HTML writes it: a catalogue's `pt_BR` is `pt-BR`."""
    return language.replace("_", "-")


FOR_TEMPLATES = {each.__name__: each for each in (script_words, own_names, tag)}
