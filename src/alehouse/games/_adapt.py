# mypy: ignore-errors
"""Wraps a game's modules as parts, until the game declares its own."""

from importlib import import_module
from pathlib import Path

from alehouse.drawing.icons import sprite


def adapt(package, name):
    m = import_module(f"{package}.{name}")
    if name == "coach":
        return next(v for k, v in vars(m).items() if k.endswith("Judge") and k != "Judge")
    base, body = _KINDS[name](m)
    module, _, cls = base.partition(":")
    for hook in (
        "detail",
        "tally",
        "luck",
        "draw",
        "menu",
        "shorthand",
        "doubt",
        "recap",
        "mover",
        "scores",
        "observe",
    ):
        if (
            hook not in body
            and callable(getattr(m, hook, None))
            and hasattr(getattr(import_module(module), cls), hook)
        ):
            body[hook] = staticmethod(getattr(m, hook))
    return type(cls, (getattr(import_module(module), cls),), body)


def _terminal(m):
    from alehouse.drawing.terminal import Look

    looks = [Look(u, f.__doc__.partition("\n")[0], f) for u, f in getattr(m, "LOOKS", {}).items()]
    return "alehouse.drawing.terminal:Terminal", {
        "looks": looks,
        "shorter": m.shorthand.__doc__.splitlines()[0],
        "tells_runs": hasattr(m, "recap"),
    }


def _solver(m):
    from alehouse.bots.solver import Solved

    return "alehouse.bots.solver:Solver", {
        "solve": lambda s, p, fresh=False: Solved(**m.report(s.game, p, fresh=fresh))
    }


_KINDS = {
    "bots": lambda m: (
        "alehouse.bots.opponents:Opponents",
        {k: (lambda s, r, k=k: m.LEVELS[k](s.game, r)) for k in m.LEVELS}
        | {"ready": lambda s: m.ready(s.game), "prepare": lambda s: m.prepare(s.game)},
    ),
    "board": lambda m: (
        "alehouse.drawing.board:Board",
        {
            "still": lambda s: m.still(s.game),
            "cover": lambda s: sprite(m.__package__) + m.cover(),
            "routine": getattr(m, "ROUTINE", ()),
            "decisive": getattr(m, "DECISIVE", ()),
        },
    ),
    "terminal": _terminal,
    "solver": _solver,
    "position": lambda m: (
        "alehouse.drawing.position:PositionForm",
        {
            "blank": lambda s: m.Position(),
            "draw": lambda s, p: m.form(s.game, p),
            "tap": lambda s, p, w: m.tap(s.game, p, w),
            "view": lambda s, p: m.view(s.game, p),
            "after": lambda s, p, t: m.after(p, t),
        },
    ),
    "kit": lambda m: ("alehouse.drawing.kit:KitMaker", {"make": lambda s: m.kit(s.game)}),
    "measures": lambda m: (
        "alehouse.core.measure:Measures",
        {"own": m.MEASURES, "quick_bot": getattr(m, "QUICK_BOT", "random")},
    ),
    "encoding": lambda m: (
        "alehouse.core.encoding:Encoding",
        {"actions": lambda s: m.actions(s.game), "outcomes": lambda s: m.outcomes(s.game)},
    ),
    "owner": lambda m: (
        "alehouse.core.owner:OwnersFiles",
        {"export": lambda s, f: m.export(s.game.rules, Path(f)), "upload": staticmethod(m.upload)},
    ),
}
