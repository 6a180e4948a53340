"""The smallest screens that pages must be whole on."""

SMALL = [(320, 568), (375, 553), (568, 320), (667, 331), (844, 340)]
"""Widths and heights: phones upright, with their bars, and on their sides."""
HIDDEN = """selector => [...document.querySelectorAll(selector)].filter(element => {
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const spots = [[box.left + 2, y], [box.right - 2, y], [x, box.top + 2], [x, box.bottom - 2]];
    return box.width && !spots.every(spot => element.contains(document.elementFromPoint(...spot)));
}).map(element => element.outerHTML.slice(0, 90))"""
"""A script that lists the elements whose edges are cut off or covered."""
