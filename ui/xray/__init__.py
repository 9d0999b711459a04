"""X-ray's screens, the lesson player, and the bar that controls a demo.

The engine's `Probe` records what crosses the link; this package only draws that. Start at
overlay.py, which shows match_screen.py or lesson_screen.py. Each of those lays out the views
(views.py), the packets in flight (link_diagram.py) and one panel (panels/).
"""

from engine.api import Call, command
from ui.interface import Interface
from ui.registry import UiRegistry
from ui.xray.demo_bar import DemoBar
from ui.xray.lagometer import LagometerOverlay
from ui.xray.menus import DemosMenu, LessonsMenu
from ui.xray.overlay import XrayOverlay

MAX_NUMBER = 999  # of a lesson or a step


@command("lesson [NUMBER] [STEP]", "Play a lesson, from its start or a step; alone, list them.")
def lesson(ui: Interface, call: Call) -> None:
    xray = ui.host.xray
    if not call.arg(1):
        call.reply("\n".join(f"{each.number}  {each.title}" for each in xray.lessons()))
        return
    step = call.integer(2, 1, MAX_NUMBER) if call.arg(2) else None
    xray.start_lesson(call.integer(1, 1, MAX_NUMBER), step)
    ui.close_all()


def register(registry: UiRegistry) -> None:
    registry.command(lesson)
    for overlay in (XrayOverlay, LagometerOverlay, DemoBar):
        registry.overlay(overlay)
    registry.menu("lessons", LessonsMenu)
    registry.menu("demos", DemosMenu)
    registry.main_menu_item(
        "X-ray", "exec lessons/xray.cfg", "Play with the server's view and the packets on show."
    )
    registry.main_menu_item("Lessons", "ui_open lessons", "Short lessons in how the netcode works.")
    registry.main_menu_item("Demos", "ui_open demos", "Watch a recorded match.")
    registry.pause_menu_item("X-ray", "toggle xray; ui_closeAll", "Show or hide the netcode.")
