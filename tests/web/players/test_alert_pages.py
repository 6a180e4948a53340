"""Asking for alerts from a page, under a sub-path, and following one."""

import json

from playwright.sync_api import expect
from support.server import client_of, serve, wait_for

# Chromium never subscribes for real.
PUSH_MANAGER = """
const made = { toJSON: () => (%s), unsubscribe: async () => delete localStorage.subscribed };
PushManager.prototype.subscribe = async (options) => {
    localStorage.subscribed = options.applicationServerKey;
    return made;
};
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? made : null);
Notification.requestPermission = async () => localStorage.permission ?? "denied";
"""
# What the worker shows for a push, and opens for a tap on that.
PUSH_AND_TAP = """said => {
    const seen = [];
    registration.showNotification = async (title, options) => seen.push({ title, ...options });
    clients.openWindow = async (url) => seen.push(url);
    const fire = (event, more) => dispatchEvent(Object.assign(event, { waitUntil() {} }, more));
    fire(new PushEvent("push", { data: JSON.stringify(said) }));
    fire(new Event("notificationclick"), { notification: { ...seen[0], close() {} } });
    return seen;
}"""


def test_nothing_is_offered_until_the_host_turns_alerts_on(client):
    assert "alerts" not in client.get("/me").text.partition("</head>")[2].lower()
    assert "manifest" not in client.get("/").text
    assert client.post("/me/alerts", json={}).status_code == 404


def test_a_player_asks_for_alerts_follows_one_and_stops_them(visit, tmp_path, pushes):
    settings = {"public_url": "https://pub.test/inn", "push_stand_in": pushes.origin}
    with (
        serve(tmp_path, alerts="host@pub.test", **settings) as server,
        client_of(server.url) as ben,
    ):
        anna = visit()
        page = anna.page
        stub = PUSH_MANAGER % json.dumps(pushes.subscription("anna"))
        anna.context.add_init_script(f"{{{stub}}}")
        anna.open(server, f"{server.url}/games/pig/new")
        page.get_by_label("Time for a turn").select_option(label="A day")
        page.get_by_label("Shuffle the seats").uncheck()
        anna.press("Open the table")
        anna.wait("lobby")
        table = page.url
        anna.press("Alerts")
        anna.press("Turn alerts on")
        expect(page.get_by_text("This browser blocks alerts")).to_be_visible()
        page.evaluate("localStorage.permission = 'granted'")
        anna.press("Turn alerts on")
        expect(page.get_by_text("Alerts are on for this device.")).to_be_visible()
        anna.check_access()
        assert page.evaluate("localStorage.subscribed") == ben.get("/me/alerts").json()["key"]

        ben.post(f"{table}/join", json={"name": "Ben"}).raise_for_status()
        (push,) = wait_for(lambda: pushes.got)
        shown, link = anna.context.service_workers[0].evaluate(PUSH_AND_TAP, push.said)
        assert (shown["title"], shown["body"]) == ("Your turn", "Pig")
        assert ben.get(shown["icon"]).is_success
        page.goto(link)
        assert page.url == table
        with client_of(server.url) as stranger:
            assert stranger.get(link).headers["location"] == "/inn/"
        manifest = page.locator("link[rel=manifest]").evaluate("link => link.href")
        assert ben.get(manifest).json()["start_url"] == "/inn/"

        page.goto(f"{server.url}/me")
        page.get_by_text("Alerts", exact=True).click()
        anna.press("Stop alerts")
        expect(page.get_by_role("button", name="Turn alerts on")).to_be_visible()
        assert not page.evaluate("fetch('me/alerts').then(answer => answer.json())")["on"]
