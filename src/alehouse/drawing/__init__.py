"""What boards, terminals, pages and print kits draw with."""

from alehouse.drawing.markup import joined, macro, remembered, templates

__all__ = ["joined", "macro", "remembered", "templates"]
