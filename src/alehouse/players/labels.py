"""What a device is called in its player's list. Nothing else of its user agent is kept."""

_Signs = dict[str, tuple[str, ...]]

# Each claims to be those after it too.
_BROWSERS: _Signs = {
    "Edge": ("Edg/", "EdgA/", "EdgiOS/"),
    "Opera": ("OPR/", "OPT/"),
    "Samsung Internet": ("SamsungBrowser/",),
    "Firefox": ("Firefox/", "FxiOS/"),
    "Chrome": ("Chrome/", "CriOS/"),
    "Safari": ("Safari/",),
}
_SYSTEMS: _Signs = {
    "iPhone": ("iPhone",),
    "iPad": ("iPad",),
    "Android": ("Android",),
    "Chromebook": ("CrOS",),
    "Windows": ("Windows",),
    "Mac": ("Macintosh",),
    "Linux": ("Linux",),
}


def label_of(user_agent: str) -> str:
    """Such as `iPhone · Safari`, which is the same in every language. It may be empty."""

    def first(among: _Signs) -> str:
        found = (name for name, signs in among.items() if any(s in user_agent for s in signs))
        return next(found, "")

    return " · ".join(filter(None, map(first, (_SYSTEMS, _BROWSERS))))
