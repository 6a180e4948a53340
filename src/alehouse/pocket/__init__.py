"""Alehouse with no server: the same app, run by a browser's service worker on Pyodide.

`worker` has the scripts that start it, and `site` makes the static files.
"""
