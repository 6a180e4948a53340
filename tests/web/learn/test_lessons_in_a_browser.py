"""Every lesson is finished by doing only what the page points at, or by a mistake and then that."""

import itertools
import time

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE, middle

from alehouse.core.catalogue import find
from alehouse.learn.lessons import lessons_of

GAMES = ("buccaneers", "booty", "race")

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


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "keyboard"])
@pytest.mark.parametrize("game", GAMES)
def test_a_games_lessons_lead_to_a_game(visit, server, game, device):
    anna = visit(device).open(server, f"{server.url}/games/{game}")
    learner, lessons = Learner(anna, device is PHONE), lessons_of(find(game))
    learner.use("#lessons button")
    for lesson in lessons:
        expect(anna.page.locator(".speech h2")).to_have_text(lesson.title)
        assert learner.finish() == [task.id for task in lesson.tasks]
        if lesson is not lessons[-1]:
            learner.use('.speech [data-choice="next"]')
    if learner.by_touch:
        anna.check_access()
    learner.use('.speech [data-choice="play"]')
    expect(anna.page.locator("#table-seats")).to_contain_text("Easy bot")


def test_the_offer_is_in_nobodys_way_and_a_lesson_can_be_skipped(visit, server):
    anna = visit().open(server, f"{server.url}/games/buccaneers")
    anna.press("Play now")
    offer = anna.page.locator("#lesson-offer")
    expect(offer).to_be_visible()
    anna.press("No thanks")
    expect(offer).to_have_count(0)

    anna.page.goto(f"{server.url}/games/booty")
    anna.press("Play now")
    anna.press("Learn it in 3 minutes")
    for task in ("goal", "owners"):
        anna.page.locator(f'.speech[data-task="{task}"] .primary').press("Enter")
    anna.wait("yours")
    anna.page.reload()
    expect(anna.page.locator(".speech")).to_have_attribute("data-task", "slide")
    anna.press("Skip and play")
    expect(anna.page.locator("#table-seats")).to_contain_text("Easy bot")
    expect(offer).to_have_count(0)


def test_next_is_heard_while_the_last_answer_is_still_on_its_way(visit, server):
    anna = visit(DESKTOP).open(server, f"{server.url}/games/race")
    anna.page.locator("#lessons button").nth(1).click()
    anna.page.route("**/choose", lambda route: route.fetch(), times=1)
    for task in ("taxi", "prices"):
        anna.page.locator(f'.speech[data-task="{task}"] .primary').press("Enter")
    expect(anna.page.locator(".speech")).to_have_attribute("data-task", "hail", timeout=5000)
