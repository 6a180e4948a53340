"""Every lesson is finished by doing only what the page points at, or by a mistake and then that."""

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE
from support.lessons import Learner

from alehouse.core.catalogue import find
from alehouse.learn.lessons import lessons_of

GAMES = ("buccaneers", "booty", "race")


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
    anna.wait()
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
