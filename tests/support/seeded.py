"""Seeded games among bots. It imports only Alehouse, so that it runs in a browser as well."""

import json
from random import Random

import alehouse

GAMES = [
    ("buccaneers", ["best", "medium"], {}),
    ("buccaneers", ["easy", "level2", "random"], {"target": 6}),
    ("booty", ["medium", "easy"], {}),
    ("race", ["medium", "easy", "level3"], {"days": [24]}),
]


def records(seeds):
    found = []
    for name, levels, rules in GAMES:
        game = alehouse.load(name, len(levels), rules)
        for seed in seeds:
            bots = [alehouse.bot(level, game, seed + seat) for seat, level in enumerate(levels)]
            found.append(alehouse.Record.of(alehouse.Match(game).run(bots, Random(seed))).dumps())
    return json.dumps(found)
