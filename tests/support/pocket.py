"""A built site on a plain web host, and the pocket's app in this process.

with hosting(site) as host:
    anna = install(visit(), host)   # after which the host is out of reach
"""

import inspect
import shutil
import threading
from contextlib import asynccontextmanager, contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect

from alehouse.pocket.gateway import Gateway
from alehouse.pocket.site.build import build
from alehouse.tables.model import Terms

PATH = "/~anna/the%20pub/"
STARTING = 120_000
"""Milliseconds that Python may take to start on a busy machine."""


class Host(ThreadingHTTPServer):
    """Serves `folder` under `PATH`. While it isn't `online`, it hangs up on every request."""

    should_exit = False
    policy = ""
    """A Content-Security-Policy for every file."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.online, self.asked = folder, True, []
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.withheld = set()
        """Names of files that are answered with an error."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        if not host.online:
            return
        host.asked.append(self.path)
        if not self.path.startswith(PATH) or self.path.rpartition("/")[2] in host.withheld:
            self.send_error(404)
            return
        self.directory, self.path = str(host.folder), "/" + self.path.removeprefix(PATH)
        del self.headers["if-modified-since"]  # two builds may be made within its one second
        super().do_GET()

    def end_headers(self):
        if self.server.policy:
            self.send_header("content-security-policy", self.server.policy)
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def need_node():
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("building the site needs Node and npm, which are not installed")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    need_node()
    build(folder := tmp_path_factory.mktemp("site"))
    return folder


HAS_ALL = """async () => {
    const kept = await (await caches.open((await caches.keys())[0])).keys();
    return kept.filter(({ url }) => url.endsWith(".part")).length === 6;
}"""


def until(page, function):
    """Playwright's own waiting takes a promise for a yes."""
    for _ in range(STARTING // 100):
        if page.evaluate(function):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"never true: {function}")


def arrive(visitor, selector=".offers"):
    expect(visitor.page.locator(selector)).to_be_visible(timeout=STARTING)


def install(visitor, host):
    """One visit, after which there is no network."""
    arrive(visitor.open(host, host.url))
    until(visitor.page, HAS_ALL)
    host.online = False
    return visitor


def end_the_worker(visitor):
    """As a browser does when it has been idle, or a phone when it wants the memory."""
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    session.detach()


class Disk:
    """Stands in for the browser's storage. `fault` is what its writes answer."""

    def __init__(self):
        self.blocks, self.fault, self.written = {}, "", 0

    async def read(self):
        if self.fault == "lost":
            raise OSError("the connection was lost")
        return b"".join(block for _, block in sorted(self.blocks.items()))

    async def write(self, count, changed):
        if fault := self.fault:
            self.fault = "" if fault == "overtaken" else fault
            return fault
        self.blocks = {n: block for n, block in (self.blocks | dict(changed)).items() if n < count}
        self.written += len(changed)
        return ""


@asynccontextmanager
async def in_process(folder, disk, *, address="https://pub.test/ale", **terms):
    """An HTTP client of the pocket's app. Its `news` lists what the worker was told."""
    news = []
    folder.mkdir(exist_ok=True)
    gateway = await Gateway(address, folder, disk, news.append, Terms(**terms)).open()

    async def answer(request):
        headers = [pair for pair in request.headers.items() if pair[0] != "host"]
        body = await request.aread()
        status, given, content = await gateway.answer(
            request.method, str(request.url), headers, body
        )
        return httpx.Response(status, headers=given, content=content)

    options = {"base_url": address, "follow_redirects": True, "trust_env": False}
    try:
        async with httpx.AsyncClient(transport=httpx.MockTransport(answer), **options) as client:
            client.news, client.app = news, gateway.app
            yield client
    finally:
        await gateway.aclose()


_IN_PYTHON = """async ([folder, source, call]) => {
    const [{ build }, { Files }, { addPart, startPython }] = await Promise.all(
        ["build", "files", "python"].map((name) => import(`${folder}${name}.js`)));
    const python = await startPython(build, new Files(build));
    await addPart(python, new Files(build), "engine");
    python.runPython(source);
    return python.runPythonAsync(call);
}"""


def in_python(visitor, host, module, call):
    """What a call to a module gives in a Python of its own, started from the installed files."""
    (folder,) = host.folder.glob("version-*")
    page, host.online = visitor.context.new_page(), True
    try:
        page.goto(f"{host.url}{folder.name}/")  # the host's own page, under no policy of ours
        return page.evaluate(_IN_PYTHON, [page.url, inspect.getsource(module), call])
    finally:
        host.online = False
        page.close()
