"""Making entries at the companion in Chromium."""

from playwright.sync_api import expect


def set_up(visitor, server, *switches):
    visitor.open(server, server.url).press("Companion for the real box")
    for number, name in enumerate(("Philomène", "Georgette"), 1):
        visitor.page.get_by_label(f"Player {number}").fill(name)
    for switch in switches:
        visitor.page.get_by_role("checkbox", name=switch).click()
    return visitor


def button(visitor, name):
    return visitor.board.get_by_role("button", name=name, exact=True)


def enter(visitor, *taps):
    """Tap some buttons, the last of which makes an entry, and wait until it is shown."""
    visitor.wait("yours")
    ply = visitor.board.get_attribute("data-ply")
    for name in taps:
        button(visitor, name).click()
    expect(visitor.board).not_to_have_attribute("data-ply", ply)


def expect_market(visitor, *levels):
    expect(visitor.board.locator(".cp-price b")).to_have_text([str(level) for level in levels])
