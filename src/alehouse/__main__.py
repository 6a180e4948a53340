"""`python -m alehouse` is the same as `alehouse`."""

from alehouse.cli import main

if __name__ == "__main__":
    main()
