"""What an action answers a page: nothing, a `title` and markup to `show`, or where to `go`."""

from alehouse.screen.panels import panel

Answer = dict[str, str]


def question(template: str, title: str, /, **context: object) -> Answer:
    return {"title": title, "show": panel(f"questions/{template}", title=title, **context)}
