"""Keeps the catalogues in step with the source. See docs/languages.md."""
