"""Brings the catalogues into step with the source, compiles them, and lists what is left to do."""

import argparse
import os
import sys
from collections import Counter

from babel import Locale, UnknownLocaleError

from scripts.translations import catalogues, guides
from scripts.translations.checking import faults
from scripts.translations.compiling import SOURCE, compile_catalogues
from scripts.translations.extracting import uses

BLANK = ": not translated: "


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.translations", description=__doc__)
    parser.add_argument("--add", metavar="LANGUAGE", help="start a new language, such as de")
    languages = catalogues.languages(SOURCE)
    if (new := parser.parse_args().add) is not None:
        try:
            languages.append(str(Locale.parse(new.replace("-", "_"))))
        except (ValueError, UnknownLocaleError):
            parser.error(f"{new!r} is no language's code, as de and pt_BR are")
        guides.start(SOURCE, languages[-1])
    folders = catalogues.wanted(SOURCE, uses(SOURCE))
    for language in languages:
        known = catalogues.translations(SOURCE, language)
        for folder, messages in folders.items():
            catalogues.update(folder / f"{language}.po", messages, known)
    compile_catalogues()
    left = [fault.replace(f"{SOURCE.parents[1]}{os.sep}", "") for fault in faults(SOURCE)]
    print("\n".join(summary(left)) or "Every message and guide is translated.")
    sys.exit(bool(left))


def summary(faults: list[str]) -> list[str]:
    """A count for each catalogue of what it has yet to translate, and then every other fault."""
    blanks = Counter(f.partition(BLANK)[0] for f in faults if BLANK in f)
    counts = [f"{path}: {count} to translate" for path, count in blanks.items()]
    return counts + [fault for fault in faults if BLANK not in fault]


main()
