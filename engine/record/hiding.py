"""Takes the passwords out of a history, before a capture or an export is made from it.

A history never holds a password cvar's value, or a command that sets one. But a line of chat, a
name or a server's message may spell one out.
"""

from collections.abc import Callable, Mapping
from typing import TypeVar

from engine.api.cgame import SegmentKind
from engine.api.xray.history import LoggedMessage
from engine.api.xray.packets import Packet
from engine.common.codec import Reader, WireError
from engine.common.console.passwords import HIDDEN, Passwords
from engine.common.work import Work
from engine.net.channel import Fragment, read_header
from engine.record import log
from engine.record.history import History
from engine.record.log import Input, Keyframe, ViewTrack, WireSnapshot
from engine.record.packet_log import RecordedPacket, StoredPacket

K = TypeVar("K")


def hide_passwords(history: History, passwords: Passwords) -> Work[None]:
    """This changes the history itself, since a GIF shows whatever X-ray's panels can find in it."""
    for index, message in enumerate(history.messages):
        history.messages[index] = _hide_in_message(message, passwords)
        yield 0
    if not passwords.any_known:
        return
    for track in history.tracks:
        yield from _hide_in_track(track, passwords)
    for packets in history.packets.values():
        for to_server in (False, True):
            one_way = [each for each in packets if each.to_server == to_server]
            yield from _hide_in_packets(one_way, passwords)
    history.readings[:] = [it._replace(name=passwords.hide(it.name)) for it in history.readings]
    for shot in history.shots:
        shot.shooter = passwords.hide(shot.shooter)
        if shot.target:
            shot.target = shot.target._replace(name=passwords.hide(shot.target.name))


def _hide_in_keyframe(keyframe: Keyframe, passwords: Passwords) -> Keyframe:
    return keyframe._replace(
        configstrings=_hide_in_values(keyframe.configstrings, passwords.hide_in_configstring),
        held=tuple(hide_in_input(each, passwords) for each in keyframe.held),
    )


def hide_in_input(given: Input, passwords: Passwords) -> Input:
    match given:
        case log.ConfigstringInput():
            return given._replace(value=passwords.hide_in_configstring(given.value))
        case log.CommandInput() | log.TypedInput():
            return given._replace(args=passwords.hide_in_command(given.args))
        case WireSnapshot():
            return given._replace(data=passwords.hide_in_bytes(given.data))
        case log.NamedSnapshot():
            hidden = [[*names, passwords.hide_in_json(values)] for *names, values in given.records]
            return given._replace(records=hidden)
    return given


def _hide_in_message(message: LoggedMessage, passwords: Passwords) -> LoggedMessage:
    """Its text spells out its arguments, so one that is no longer to be read there is hidden."""
    text = passwords.hide_in_script(message.text)
    if text == message.text:
        return message
    args = tuple(each if each in text else HIDDEN for each in message.args)
    return message._replace(text=text, args=args)


def _hide_in_track(track: ViewTrack, passwords: Passwords) -> Work[None]:
    cvars: Mapping[str, str] | None = None
    hidden_cvars: Mapping[str, str] = {}
    for index, step in enumerate(track.steps):
        if step.cvars is not cvars:  # steps that shared their cvars must still do so
            cvars, hidden_cvars = step.cvars, _hide_in_values(step.cvars, passwords.hide)
        track.steps[index] = step._replace(
            keyframe=step.keyframe and _hide_in_keyframe(step.keyframe, passwords),
            inputs=tuple(hide_in_input(each, passwords) for each in step.inputs),
            cvars=hidden_cvars,
        )
        yield 0


def _hide_in_values(texts: Mapping[K, str], hide: Callable[[str], str]) -> Mapping[K, str]:
    hidden = {key: hide(text) for key, text in texts.items()}
    return texts if hidden == texts else hidden


def _hide_in_packets(packets: list[Packet], passwords: Passwords) -> Work[None]:
    """These went one way on one link. A long command's fragments may each have half a password."""
    fragments = {packet.data: _fragments_of(packet) for packet in packets}
    pieces = {each.number: each.data for found in fragments.values() for each in found}
    hidden: dict[bytes, bytes] = {}  # a packet's copies are known by their sharing its bytes
    for original, found in fragments.items():
        data = original
        for number, _, piece in found:
            before, after = pieces.get(number - 1, b""), pieces.get(number + 1, b"")
            joined = passwords.hide_in_bytes(before + piece + after)
            data = data.replace(piece, joined[len(before) :][: len(piece)])
        hidden[original] = passwords.hide_in_bytes(data)
        yield 0
    for packet in packets:
        if hidden.get(packet.data, packet.data) != packet.data:  # it may be hidden already
            packet.data = hidden[packet.data]
            _hide_in_dissection(packet, passwords)


def _fragments_of(packet: Packet) -> list[Fragment]:
    try:
        return read_header(Reader(packet.data)).fragments
    except WireError:  # it may be from a capture of another release
        return []


def _hide_in_dissection(packet: Packet, passwords: Passwords) -> None:
    for segment in packet.segments:
        if segment.kind is SegmentKind.RELIABLE:
            segment.name = passwords.hide(segment.name)
            segment.detail = passwords.hide(segment.detail)
    if isinstance(packet, RecordedPacket):
        packet.dissector.fields.cache_clear()
    elif isinstance(packet, StoredPacket):
        packet.words = {offset: passwords.hide(text) for offset, text in packet.words.items()}
