"""A whole evening on phones, with a server of its own that is killed in the middle of it."""

import re
from collections import Counter
from contextlib import ExitStack
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import expect
from support.browser import DESKTOP
from support.server import Command, bearer, client_of, wait_for

from alehouse.web.http.auth import COOKIE


class Evening:
    """Keeps its own count of the points, from what it sees at the tables."""

    def __init__(self, host, client):
        self.host, self.client, self.rng = host, client, Random(1)
        self.phones, self.seen = {}, set()
        self.points, self.won, self.played = Counter(), Counter(), Counter()

    def arrive(self, visitor, link, name):
        visitor.page.goto(link)
        visitor.page.locator("#name").fill(name)
        visitor.press("Join")
        expect(visitor.page.locator("#club-me")).to_contain_text(f"You're in, {name}.")
        self.phones[name] = visitor

    def start(self, number):
        """Each table's id with its names in seat order, once all phones have gone there unaided."""
        count, tables = len(self.phones), {}
        label = f"Start round {number} with {count} players"
        self.host.double_tap(self.host.page.get_by_role("button", name=label))
        expect(self.host.page.locator("#current h2")).to_contain_text(f"Round {number}:")
        byes = self.host.page.locator("#current .fixture:not(.in-play) bdi").all_text_contents()
        assert len(byes) == count % 2
        for name, phone in self.phones.items():
            if name in byes:
                expect(phone.page.locator("#club-me")).to_contain_text("You sit this round out")
                self.points[name] += 1.5
                continue
            phone.page.wait_for_url(lambda url: "/t/" in url and url[-12:] not in self.seen)
            table = phone.page.url[-12:]
            tables[table] = [seat["name"] for seat in self.state(table)["seats"]]
            assert name in tables[table]
        self.seen |= set(tables)
        assert len(tables) == count // 2
        return tables

    def state(self, table, name=None):
        return self.client.get(f"/api/tables/{table}", headers=name and self.token(name)).json()

    def token(self, name):
        cookies = self.phones[name].context.cookies()
        return bearer(next(each["value"] for each in cookies if each["name"] == COOKIE))

    def finish(self, table, names):
        tokens = [self.token(name) for name in names]
        while (state := self.state(table))["status"] != "over":
            url, token = f"/api/tables/{table}", tokens[state["actor"]]
            seen = self.client.get(url, headers=token).json()
            if seen["moves"]:  # a phone may be quicker with a forced move, here or below
                move = {"ply": seen["ply"], "move": self.rng.choice(seen["moves"])}
                answer = self.client.post(f"{url}/moves", json=move, headers=token)
                assert answer.status_code in (200, 409)
        self.played.update(names)
        for seat in state["winners"]:
            self.won[names[seat]] += len(state["winners"]) == 1
            self.points[names[seat]] += 3 / len(state["winners"])

    def check(self, page):
        for name in self.played:
            row = page.locator(".standings").first.locator("tr", has_text=name).locator("td")
            expect(row.nth(1)).to_have_text(f"{self.points[name]:g}")
            expect(row.nth(2)).to_have_text(f"{self.won[name]}/{self.played[name]}")
        shown = page.locator(".standings").first.locator("tbody th").all_text_contents()
        assert [self.points[name] for name in shown] == sorted(
            (self.points[name] for name in self.played), reverse=True
        )


def test_three_rounds_with_a_latecomer_a_leaver_a_resignation_and_a_crash(visit, tmp_path):
    def visitor(*device):
        made = visit(*device)
        made.expect_error("net::ERR_|WebSocket")  # while the server is down
        made.expect_error("status of 409")  # when the test is quicker with a forced move
        return made

    with ExitStack() as stack:
        server = stack.enter_context(Command(tmp_path, "serve"))
        host = visitor().open(None, server.url)
        evening = Evening(host, stack.enter_context(client_of(server.url)))
        host.page.locator(".masthead a[href$='/me']").click()
        host.page.get_by_label("The club's name").fill("The Jug")
        host.press("Start a club")
        link = host.page.get_by_label("Link").input_value()
        screen = visitor(DESKTOP).open(None, link.replace("#here", "/screen"))
        for name in ("Anna", "Ben", "Cleo", "Dirk"):
            evening.arrive(visitor(), link, name)
        expect(screen.page.locator(".chips li")).to_have_count(4)

        host.page.locator("#play").select_option("pig/")
        host.page.get_by_text("Hints, time and house rules").click()
        host.press("House rules")
        host.page.locator("#rule-target").fill("10")
        host.press("Keep these rules")
        host.page.locator("#table-size").select_option("2")
        first = evening.start(1)
        evening.arrive(visitor(), link, "Els")
        for table in first.items():
            evening.finish(*table)

        (one, names), other = evening.start(2).items()
        evening.finish(*other)
        # Pages make the forced rolls themselves, until somebody has a choice.
        mover = wait_for(lambda: [n for n in names if "hold" in evening.state(one, n)["moves"]])[0]
        before = evening.state(one)["ply"]
        evening.phones[mover].play("hold")
        before = wait_for(lambda: (ply := evening.state(one)["ply"]) > before and ply)
        server.process.kill()
        server.process.wait()
        expect(screen.page.locator("#offline")).to_be_visible()
        stack.enter_context(Command(tmp_path, "serve", ALEHOUSE_PORT=str(urlsplit(link).port))).url  # noqa: B018
        expect(screen.page.locator("#offline")).to_be_hidden()
        expect(screen.page.locator(".in-play")).to_have_count(1)
        assert evening.state(one)["ply"] >= before

        leaver = evening.phones[names[1]]
        leaver.press("Resign")
        leaver.press("Yes, resign")
        leaver.wait("over")
        evening.finish(one, names)
        leaver.page.locator("#table-result").get_by_text("Back to the club").click()
        leaver.press("I'm leaving")
        del evening.phones[names[1]]

        for table in evening.start(3).items():
            evening.finish(*table)
        assert sum(evening.played.values()) == 12
        for each in (host, screen, leaver):
            evening.check(each.page)
            each.check_access()
        assert re.search(r"/c/\w+$", leaver.page.url)
        host.press("Season")
        host.page.wait_for_selector(".ratings")
        evening.check(host.page)

        leaver.page.goto(link)  # as by scanning the code again
        expect(leaver.page.locator("#club-me")).to_contain_text("You're in")
