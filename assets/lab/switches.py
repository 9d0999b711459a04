"""The cvars that choose, for each seat, between the student's code and ours."""

from cgame.view import View
from engine.api import Cvar, CvarFlag

OURS, YOURS = "ours", "yours"


def _switch(exercise: str, does: str, flags: CvarFlag = CvarFlag.NONE) -> Cvar:
    flags |= CvarFlag.SEAT | CvarFlag.TEMP
    help = f"Whose code {does}: ours or yours."
    return Cvar(f"lab_{exercise}", OURS, flags, "lab", help, choices=(OURS, YOURS))


LAB_ROCKET = _switch("rocket", "flies rockets")
LAB_INTERPOLATE = _switch("interpolate", "interpolates other players")
LAB_PREDICT = _switch("predict", "predicts this seat's player")
LAB_RECONCILE = _switch("reconcile", "reconciles this seat's player")
LAB_REWIND = _switch("rewind", "rewinds this seat's targets", CvarFlag.USERINFO)
SWITCHES = LAB_ROCKET, LAB_INTERPOLATE, LAB_PREDICT, LAB_RECONCILE, LAB_REWIND


def is_yours(view: View, switch: Cvar) -> bool:
    """X-ray's view of the server has no slot. It shows the truth, so it never runs their code."""
    return view.host.slot is not None and view.cvars[switch].string == YOURS
