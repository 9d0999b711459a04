"""X-ray's screens, the lesson player, and the bar that controls a demo.

The engine's `Probe` holds the match's history; this package only draws that. Start at overlay.py,
which shows match_screen.py or lesson_screen.py. Each of those lays out the views (views.py), the
packets in flight (link_diagram.py), the scrub bar (time_bar.py) and one panel (panels/).
A match also has tabs.py, and first_step.py for what it suggests to a newcomer.
"""

from ui.registry import MenuItem, UiRegistry
from ui.xray.commands import COMMANDS
from ui.xray.demo_bar import DemoBar
from ui.xray.job_bar import JobBar
from ui.xray.link_status import LagometerOverlay, LinkSign
from ui.xray.menus import CVARS, DemosMenu, LessonsMenu
from ui.xray.overlay import XrayOverlay


def register(registry: UiRegistry) -> None:
    registry.command(*COMMANDS)
    registry.cvar(*CVARS)
    registry.overlay(XrayOverlay, LagometerOverlay, LinkSign, DemoBar, JobBar)
    registry.menu("lessons", LessonsMenu)
    registry.menu("demos", DemosMenu)
    help = "Play with the server's view and the packets on show."
    registry.main_items.append(MenuItem("X-ray", "exec lessons/xray.cfg", help, for_match=True))
    registry.main_menu_item("Lessons", "ui_open lessons", "A short course in how netcode works.")
    registry.main_menu_item("Demos", "ui_open demos", "Watch a demo, or open an X-ray capture.")
    registry.pause_menu_item("X-ray", "toggle xray; ui_closeAll", "Show or hide the netcode.")
