"""Makes the static files of a pocket. This runs on the publisher's machine, but for `rehearsal`."""
