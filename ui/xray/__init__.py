"""X-ray's screens, the lesson player, and the bar that controls a demo.

The engine's `Probe` holds the match's history; this package only draws that. Start at overlay.py,
which shows match_screen.py or lesson_screen.py. Each of those lays out the views (views.py), the
packets in flight (link_diagram.py), the scrub bar (time_bar.py) and one panel (panels/).
A match also has tabs.py, and first_step.py for what it suggests to a newcomer.
"""

from ui.registry import UiRegistry
from ui.xray.commands import COMMANDS
from ui.xray.demo_bar import DemoBar
from ui.xray.job_bar import JobBar
from ui.xray.link_status import LagometerOverlay, LinkSign
from ui.xray.menus import CVARS, DemosMenu, DuelMenu, LessonsMenu, XrayMenu
from ui.xray.overlay import XrayOverlay


def register(registry: UiRegistry) -> None:
    registry.command(*COMMANDS)
    registry.cvar(*CVARS)
    registry.overlay(XrayOverlay, LagometerOverlay, LinkSign, DemoBar, JobBar)
    registry.menu("lessons", LessonsMenu)
    registry.menu("peerduel", DuelMenu)
    registry.menu("demos", DemosMenu)
    registry.menu("xray", XrayMenu)
    registry.main_menu_item("X-ray and lessons", "ui_open xray", "Learn netcode, or watch a demo.")
    registry.pause_menu_item("X-ray", "toggle xray; ui_closeAll", "Show or hide the netcode.")
