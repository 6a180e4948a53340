"""What every route relies on: guards, limits, callers, errors and rendering."""
