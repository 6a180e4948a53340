"""Alehouse with no server: the same app, run by a browser's service worker on Pyodide.

Pyodide has no threads. It runs in place what is given to an executor, so `Threads` and
`asyncio.to_thread` work, but FastAPI's own pool doesn't: routes and dependencies are `async def`.

`worker` has the scripts that start it, and `site` makes the static files.
"""
