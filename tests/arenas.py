"""Small maps, written where a test's `map` will find them."""

import json

ROOM = (1280, 640)  # units


def thing(kind, x, y, width=0, height=0, rotation=0, name="", **properties):
    """One Tiled object. A rectangle is given by its top left; anything else is a point."""
    return {
        "type": kind,
        "name": name,
        "x": x,
        "y": y,
        "width": width,
        "height": height,
        "rotation": rotation,
        "visible": True,
        "properties": [
            {"name": key, "type": "string", "value": str(value)}
            for key, value in properties.items()
        ],
        **({} if width else {"point": True}),
    }


FURNITURE = (
    thing("spawn", 100, 100, team="red"),
    thing("spawn", 1180, 100, team="blue"),
    thing("flag", 100, 540, team="red"),
    thing("flag", 1180, 540, team="blue"),
)


def write_map(home, *things, name="room", size=ROOM, furniture=FURNITURE):
    """An empty room with two spawns and two flags in its corners, and these things."""
    objects = [{"id": number, **each} for number, each in enumerate((*furniture, *things), 1)]
    layer = {"type": "objectgroup", "name": "things", "id": 1, "x": 0, "y": 0, "opacity": 1}
    document = {
        "type": "map",
        "version": "1.8",
        "tiledversion": "1.8.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": size[0] // 32,
        "height": size[1] // 32,
        "tilewidth": 32,
        "tileheight": 32,
        "nextlayerid": 2,
        "nextobjectid": len(objects) + 1,
        "tilesets": [],
        "layers": [{**layer, "visible": True, "draworder": "topdown", "objects": objects}],
    }
    path = home / "maps" / f"{name}.tmj"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document))
    return path
