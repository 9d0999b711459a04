"""`Lab`, which a student's `__init__.py` hands their files to, and which registers them."""

from functools import partial
from types import ModuleType

from assets.lab import switches
from assets.lab.drawing import LabPlayer, LabRocket
from assets.lab.prediction import LabPrediction
from assets.lab.replication import own_model, repair_model
from assets.lab.results import Function
from assets.lab.rewind import LabHistory
from assets.lab.switches import is_yours
from cgame.controlled import PlayerEntities
from cgame.mod import CgameRegistry, Part
from engine.api import UserError
from engine.host.models import Model
from game.mod import GameRegistry
from game.shared.messages import PLAYER
from game.shared.rocket import ROCKET

EXERCISES = {  # each one's file, and what that must define
    "rocket": ("rocket_at",),
    "interpolate": ("pose_at",),
    "predict": ("Predictor",),
    "reconcile": ("Reconciler",),
    "rewind": ("rewind",),
    "repair": ("Repairer",),
    "model": ("Sender", "Receiver"),
}


class Lab:
    """A student's exercises, as a mod. Our code stands in for any file that it is not given."""

    def __init__(self, *files: ModuleType) -> None:
        self.code: dict[str, Function] = {}  # the student's functions and classes, by name
        for file in files:
            exercise = file.__name__.rpartition(".")[2]
            if exercise not in EXERCISES:
                raise UserError(f"{exercise}.py is none of {', '.join(EXERCISES)}")
            for name in EXERCISES[exercise]:
                if not callable(getattr(file, name, None)):
                    raise UserError(f"{exercise}.py must define {name}")
                self.code[name] = getattr(file, name)

    @property
    def models(self) -> list[Model]:
        code = self.code
        models = [repair_model(code["Repairer"])] if "Repairer" in code else []
        return models + ([own_model(code["Sender"], code["Receiver"])] if "Sender" in code else [])

    def register_game(self, registry: GameRegistry) -> None:
        if rewind := self.code.get("rewind"):
            registry.new_history = partial(LabHistory, rewind)

    def register_cgame(self, registry: CgameRegistry) -> None:
        code, classes = self.code, registry.entity_classes
        registry.cvar(*switches.SWITCHES)
        if rocket_at := code.get("rocket_at"):
            ours = classes[ROCKET]
            classes[ROCKET] = lambda view: (
                LabRocket(rocket_at, view) if is_yours(view, switches.LAB_ROCKET) else ours(view)
            )
        if pose_at := code.get("pose_at"):
            classes[PLAYER] = partial(LabPlayer, pose_at)

        class PredictionSwitch(Part):
            def think(self) -> None:
                view = self.view
                prediction = view.part(PlayerEntities).prediction
                assert isinstance(prediction, LabPrediction)
                prediction.use(
                    code.get("Predictor") if is_yours(view, switches.LAB_PREDICT) else None,
                    code.get("Reconciler") if is_yours(view, switches.LAB_RECONCILE) else None,
                )

        registry.prediction = LabPrediction
        registry.part(PredictionSwitch)
