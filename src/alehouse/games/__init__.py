"""The games that come with Alehouse, one folder each."""
