"""What a phone needs to know to put Alehouse on its home screen."""

import json


def manifest(home: str) -> bytes:
    """`home` is the path of the home page, with its last slash."""
    icons = [
        {"src": f"{home}static/{file}", "sizes": f"{size}x{size}", "type": "image/png", **more}
        for file, size, more in (
            ("icon.png", 192, {}),
            ("icon-large.png", 512, {"purpose": "any maskable"}),
        )
    ]
    colours = {"background_color": "#1f150e", "theme_color": "#1f150e"}
    app = {"name": "Alehouse", "display": "standalone", "start_url": home, "scope": home}
    return json.dumps({**app, **colours, "icons": icons}).encode()
