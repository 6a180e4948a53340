"""A board's markup, read as the table's script reads it. See `alehouse.drawing.board`."""

from html.parser import HTMLParser


class Elements(HTMLParser):
    """Each element's attributes, with `when` for the conditions on it and on those round it."""

    def __init__(self, *markup):
        super().__init__()
        self.all, self._open = [], [[]]
        self.feed("".join(markup))
        assert self._open == [[]], "an element is not closed"

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self._open.append(self._open[-1] + attributes.get("data-when", "").split())
        self.all.append({**attributes, "when": self._open[-1]})
        if tag in ("br", "hr", "input"):
            self._open.pop()

    def handle_endtag(self, tag):
        self._open.pop()

    def having(self, attribute):
        return [element for element in self.all if attribute in element]

    def values(self, attribute):
        return [element[attribute] for element in self.having(attribute)]

    def shown(self, picks):
        """The elements whose conditions hold after some picks, such as `card:4`."""
        held = {*picks, *(pick.split(":")[0] for pick in picks)}
        return [
            element
            for element in self.all
            if all((term.lstrip("!") in held) != term.startswith("!") for term in element["when"])
        ]

    def moves(self, picks=()):
        return {element["data-move"] for element in self.shown(picks) if "data-move" in element}

    def reachable(self, picks=frozenset()):
        """The moves that taps lead to, when each tap picks in a new group."""
        moves, groups = self.moves(picks), {pick.split(":")[0] for pick in picks}
        offered = {element["data-pick"] for element in self.shown(picks) if "data-pick" in element}
        for pick in offered:
            if pick.split(":")[0] not in groups:
                moves |= self.reachable(picks | {pick})
        return moves
