"""Playing on any game's board in Chromium: by chance, or a given move."""

from playwright.sync_api import expect

CONTROLS = """() => [...document.querySelectorAll(
    "#board :is([data-move], [data-pick], [data-reveal]):not(:disabled, [aria-disabled=true])"
)].filter(control => control.getClientRects().length && control.checkVisibility())"""


PICKS = """control => [...document.querySelectorAll("#board [data-when]")]
    .filter(part => part.contains(control))
    .flatMap(part => part.dataset.when.split(" "))
    .filter(pick => !pick.startsWith("!"))"""


def tap(board, selector):
    """Tap a control, after whatever must be picked to bring it into sight."""
    control = board.locator(selector).last
    if not board.locator(f"{selector}:visible").count():
        for pick in control.evaluate(PICKS):
            wanted = f'[data-pick="{pick}"]' if ":" in pick else f'[data-pick^="{pick}:"]'
            if not board.locator(f'{wanted}[aria-pressed="true"]').count():
                tap(board, f"button{wanted}:not(.race-close)")
    board.locator(f"{selector}:visible").last.click()


def make(visitor, *moves):
    for move in moves:
        visitor.wait("yours")
        ply = visitor.board.get_attribute("data-ply")
        if move.startswith("play "):  # a card's squares show once it is in hand
            tap(visitor.board, f'[data-pick="card:{move.split()[1]}-0"]')
        tap(visitor.board, f'[data-move="{move}"]')
        if len(moves) > 1:
            expect(visitor.board).not_to_have_attribute("data-ply", ply)


def tap_any(visitor, rng):
    """One of the board's controls, and wait for whatever a move brings."""
    controls = visitor.page.evaluate_handle(CONTROLS)
    before = visitor.board.get_attribute("data-ply")
    tap = """(all, luck) => {
        const moves = all.filter(control => !control.dataset.pick);
        const among = moves.length && luck[0] < 0.6 ? moves : all;
        const control = among[Math.floor(luck[1] * among.length)];
        control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        return control.classList.contains("pending") && control.outerHTML;
    }"""
    if tapped := controls.evaluate(tap, [rng.random(), rng.random()]):
        expect(visitor.board, tapped).not_to_have_attribute("data-ply", before)
