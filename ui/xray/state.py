"""The state that all the parts of an X-ray screen share, such as what the user has selected."""

from copy import copy
from dataclasses import dataclass, field, replace

from engine.api import (
    FIRST_GUEST,
    PEERS,
    SERVER,
    ConnectionPhase,
    ShownEffect,
    UiHost,
    leading_number,
)
from engine.api.xray.controls import Timeline, Xray
from engine.api.xray.history import LinkReading, MessageKind, Probe, ShotRecord
from engine.api.xray.packets import Packet, PacketSegment
from game.shared import configstrings as cs
from ui.xray import causes, styles
from ui.xray.widgets import Widgets

MAX_WORDS = 10_000  # packets: more than a seat has in a minute
SHOT_SHOWN = 1.0  # seconds each way


@dataclass
class XrayState:
    host: UiHost
    xray: Xray
    timeline: Timeline
    probe: Probe  # the timeline's, or a compared client's
    widgets: Widgets = field(default_factory=Widgets)
    seat: int = 1  # or a guest: whose link is shown
    panel: str = ""  # a key of PANELS, or "" for none
    overlays: set[str] = field(default_factory=lambda: {"ghosts", "flashes", "corrections"})
    # What the user has selected:
    packet: Packet | None = None
    segment: PacketSegment | None = None
    entity: int = 0
    shot: ShotRecord | None = None
    filters: dict[str, str] = field(default_factory=dict)  # of the List panel
    remark: str = ""  # why no packet is selected, or why an export was refused
    all_shots: bool = False  # the Shots panel lists everybody's, not only the seat's
    link_page: str = "Faults"  # of the Link panel
    message_kind: MessageKind | None = None  # the Talk panel lists only this kind
    # What a lesson's step sets:
    since: float = float("-inf")  # effects and messages from before this time are hidden
    message_prefixes: tuple[str, ...] = ()  # the Talk panel lists only what starts with one
    followed_type: str = ""  # ghosts and flashes are shown only for this entity type
    _words: dict[Packet, frozenset[str]] = field(default_factory=dict)
    _word_sets: dict[frozenset[str], frozenset[str]] = field(default_factory=dict)  # one of each

    def copy(self) -> "XrayState":
        """One that stays as it is, whatever the user does to this one or to its timeline."""
        twin = replace(self, timeline=copy(self.timeline), widgets=Widgets())
        twin.overlays = set(self.overlays)
        twin.filters = dict(self.filters)
        return twin

    @property
    def in_lesson(self) -> bool:
        """A lesson hides the buttons that would disturb its script."""
        return self.xray.course.lesson is not None

    @property
    def capture(self) -> str:
        """The name of the capture that is on show, if one is."""
        return self.xray.captures.shown

    @property
    def after_match(self) -> bool:
        """Whether it shows a match that is over. Then there is no play to go back to."""
        over = cs.read_match(self.host.configstring).stage is cs.Stage.INTERMISSION
        return over and self.xray.shows_match and not self.in_demo

    @property
    def in_demo(self) -> bool:
        return self.xray.shows_demo

    @property
    def in_duel(self) -> bool:
        """Then there is no server, and the one link is seat 1's."""
        return bool(self.probe.peers())

    @property
    def highlighted(self) -> set[int]:
        """The ids of the entities that every view draws a ring around."""
        if self.panel == "packet" and self.packet and not self.in_lesson:
            return {segment.entity for segment in self.packet.segments}
        return {self.entity} if self.in_lesson or self.panel == "entity" else set()

    @property
    def inspecting(self) -> bool:
        """Whether time is stopped or rewound, so that nobody is playing."""
        return self.timeline.paused or not self.probe.live

    @property
    def may_replay(self) -> bool:
        """Whether nobody is playing a match, which a slow replay would hold up."""
        return self.inspecting or self.in_lesson

    def seats(self) -> list[int]:
        """Those that have a view."""
        return self.host.seats() if self.probe.live else self.probe.seats()

    def links(self) -> list[int]:
        """The seats and the guests."""
        guests = (each.who for each in self.probe.links() if each.who >= FIRST_GUEST)
        return [PEERS[0]] if self.in_duel else [*self.seats(), *guests]

    @property
    def reading(self) -> LinkReading | None:
        """Of the link that is shown."""
        return next((each for each in self.probe.links() if each.who == self.seat), None)

    @property
    def shows_guest(self) -> bool:
        return self.seat >= FIRST_GUEST

    def name_of(self, who: int) -> str:
        """What to call the server, a seat or a guest."""
        if self.in_duel:
            return f"PEER {who}"
        if who < FIRST_GUEST:
            return styles.view_name(who)
        return next((each.name for each in self.probe.links() if each.who == who), "GUEST")

    def leave(self, menu: str) -> None:
        """Close a lesson or a capture. Go back to the match or, with none, to the menu of them."""
        self.xray.viewer.close()
        if self.host.status.phase is ConnectionPhase.IDLE:
            self.host.queue(f"ui_open main; ui_open {menu}")

    def show_seat(self, seat: int) -> None:
        self.seat = seat
        self.packet = None
        self.segment = None

    def show_panel(self, panel: str) -> None:
        self.panel = panel
        self.remark = ""
        self.widgets.forget_focus()

    def words_of(self, packet: Packet) -> frozenset[str]:
        """What a packet holds, in the List panel's words. A filter asks this very often."""
        if len(self._words) > MAX_WORDS:
            self._words.clear()
        if packet not in self._words:
            words = {each.kind.value for each in packet.segments}
            words |= {"notable"} if packet.notable else set()
            words |= {"repair"} if packet.repairs else set()
            self._words[packet] = self._word_sets.setdefault(key := frozenset(words), key)
        return self._words[packet]

    def listed_shots(self) -> list[ShotRecord]:
        """The shots that the shown seat fired or was the target of, unless all are asked for."""
        shots = (each for each in self.probe.shots() if each.time >= self.since)
        return [it for it in shots if self.all_shots or self.seat in (it.seat, it.target_seat)]

    @property
    def shown_shot(self) -> ShotRecord | None:
        """The shot that the views draw: the selected one, around the time that it was fired."""
        near = self.shot and abs(self.probe.now - self.shot.time) < SHOT_SHOWN
        return self.shot if near and self.panel == "shots" else None

    def clickable_effects(self, who: int) -> list[ShownEffect]:
        """Those in a client's view. No packet causes anything in the server's."""
        cgame = self.probe.cgame(who) if who != SERVER else None
        return list(cgame.clickable_effects()) if cgame else []

    def select_shot(self, shot: ShotRecord) -> None:
        """Show its verdict, and go to the tick in which the server fired it."""
        self.panel = "shots"
        self.shot = shot
        self.timeline.seek(shot.time)

    def select_packet(self, packet: Packet, segment: PacketSegment | None = None) -> None:
        self.panel = "packet"
        self.packet = packet
        self.segment = segment or packet.main_segment
        self.entity = self.segment.entity or self.entity

    def select_cause(self, effect: ShownEffect, seat: int | None = None) -> None:
        """Select the packet that caused something in a client's view."""
        self.show_seat(seat or self.seat)
        self.panel = "packet"
        if found := causes.cause_of(effect, self.probe, self.seat):
            self.select_packet(*found)
        else:
            self.remark = f"The history holds no packet that caused this {effect.name}."

    def select_entity(self, entity: int) -> None:
        self.panel = "entity"
        self.entity = entity

    def cvar(self, name: str) -> float:
        """A cvar's value for the shown seat, in the match or lesson that the probe is on."""
        return leading_number(self.probe.cvar(name, self.seat))
