"""The folder that the site is written to. Only what an earlier build wrote is ever replaced."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from engine.common.errors import UserError
from engine.common.files import write_atomically

LIST = "site.sha256"  # of the files that a build wrote, in the form that sha256sum reads


def check(folder: Path) -> Mapping[str, bytes]:
    """The files of any earlier build, by name. Raises UserError if it holds anything else."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is not a folder")
    listing = folder / LIST
    lines = listing.read_text("utf-8", "replace").splitlines() if listing.is_file() else []
    names, earlier = {line.partition("  ")[2] for line in lines}, {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if not path.is_symlink() and (path.is_dir() or (path == listing and "index.html" in names)):
            continue
        is_listed = name in names and path.is_file() and not path.is_symlink()
        if not is_listed or _line(name, content := path.read_bytes()) not in lines:
            raise UserError(
                f"{folder} holds {name}, which is not as a build of the site left it: "
                "choose a folder that is new or empty"
            )
        earlier[name] = content
    return earlier


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Meanwhile the list has the files of both builds, so one that is stopped can be redone."""
    earlier = check(folder)
    write_atomically(folder / LIST, _list(earlier) + _list(files))
    for name, content in files.items():
        write_atomically(folder / name, content)
    for name in earlier.keys() - files.keys():
        (folder / name).unlink()
    write_atomically(folder / LIST, _list(files))


def _line(name: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()}  {name}"


def _list(files: Mapping[str, bytes]) -> bytes:
    return "".join(f"{_line(*each)}\n" for each in sorted(files.items())).encode()
