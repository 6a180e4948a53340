"""Work that is too slow for the event loop, and the processes that do it."""
