"""Someone who does only what a lesson's page points at, or a mistake and then that."""

import itertools
import time

from support.browser import middle

MISTAKES = {
    "win": ['[data-move="again"]'],
    "blocked": ['[data-pick^="card:4"]', '[data-move="play 4 a7"]'],
    "home": ['[data-move="rest"]'],
    "pay": ['[data-move="pay 3 yellow"]'],
    "lower-own": ['[data-move="lower red"]'],
    "match": ['[data-move="rest"]'],
}
"""For each task that points at nothing until it has been got wrong."""

_CUE = """last => {
    const speech = document.querySelector(".speech");
    const { state, ply } = document.getElementById("board")?.dataset ?? {};
    if (!speech || !["yours", "theirs"].includes(state)) return null;
    const { task, quiz } = speech.dataset;
    const cues = [...document.querySelectorAll("#lesson-pointer.tap, .speech .primary")];
    const box = cues.map(cue => cue.getBoundingClientRect()).find(box => box.width);
    if (!box && !quiz) return null;
    const point = box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
    const hit = point && document.elementFromPoint(point.x, point.y);
    const under = hit?.closest("button, [role=button]");
    const key = JSON.stringify([task, ply, quiz, under?.dataset]);
    const focused = under === document.activeElement;
    return (quiz || under) && key !== last ? { key, task, quiz, point, focused } : null;
}"""


class Learner:
    def __init__(self, visitor, by_touch):
        self.visitor, self.page, self.by_touch = visitor, visitor.page, by_touch
        self._session = visitor.context.new_cdp_session(self.page)
        self._later = itertools.count(1)

    def tap(self, point):
        """Stamped a second after the last, so that it is no double tap, and need not wait."""
        self.visitor._tap(self._session, point, time.time() + next(self._later), 1)

    def use(self, selector):
        control = self.page.locator(f"{selector}:visible").first
        if self.by_touch:
            return self.tap(middle(control))
        for _press in range(80):
            if control.evaluate("control => control === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def finish(self, at_each=lambda cue: None):
        """Gives the tasks that were met, in order."""
        met, cue = {}, {"key": ""}
        while True:
            cue = self.page.wait_for_function(_CUE, arg=cue["key"]).json_value()
            met[cue["task"]] = True
            at_each(cue)
            if cue["task"] == "end":
                return list(met)
            if cue["quiz"]:
                for selector in MISTAKES[cue["task"]]:
                    self.use(selector)
                self.page.wait_for_selector(".speech.wrong")
            elif self.by_touch:
                self.tap(cue["point"])
            else:
                assert cue["focused"], f"the keyboard is not led to {cue['key']}"
                self.page.keyboard.press("Enter")
