"""A club in the browser, and in the API."""
