"""`--site`: the course as static pages. docs/browser.md describes them."""

from collections.abc import Callable

from engine.common.clock import TICK
from engine.common.work import finish
from engine.course.course import Course
from engine.course.library import FOLDER as LESSONS
from engine.course.site_runs import SiteStep, record_steps
from engine.xray.export.page.art import Art
from engine.xray.export.page.document import FOLDER, pack
from engine.xray.export.page.export import LESSON_TILE, PageTools

FRONT = "index"  # the lesson in assets/web that the front page plays


class Site:
    """The course's home folder must be an empty one, so that it has our lessons and no others."""

    def __init__(self, course: Course, tools: PageTools, say: Callable[[str], None]) -> None:
        self._course = course
        self._tools = tools
        self._say = say
        self._templates = tools.templates()
        self._files: dict[str, bytes] = {}

    def build(self) -> dict[str, bytes]:
        """Each file's content, by its name."""
        fill, files, listings = self._templates.fill, self._files, self._course.listings()
        for index, listing in enumerate(listings):
            self._say(f"{index + 1}/{len(listings)}  {listing.title}")
            steps = self._record(listing.name)
            following = listings[index + 1] if index + 1 < len(listings) else None
            page = fill("lesson.html", lesson=listing, steps=steps, following=following)
            files[f"{listing.name}.html"] = page
        front = self._course.session.shell.files.create(f"{LESSONS}/{FRONT}.toml")
        front.write_bytes((self._tools.assets / FOLDER / front.name).read_bytes())
        [shown] = self._record(FRONT)
        files["index.html"] = fill("index.html", lessons=listings, shown=shown, tick=TICK)
        files["site.css"] = fill("all.css.j2", sheets=("player", "site"))
        files["site.js"] = fill("all.js.j2", start="site")
        return files

    def _record(self, name: str) -> list[SiteStep]:
        self._course.start(name)
        lesson, art = self._course.lesson, Art(self._tools.art, LESSON_TILE)
        assert lesson
        steps = list(record_steps(lesson, self._tools, art))
        self._add_data(name, finish(pack(finish(art.packed()))))
        for number, step in enumerate(steps, 1):
            for index, run in enumerate(step.runs):
                self._add_data(f"{name}.{number}.{index}", run.data)
        return steps

    def _add_data(self, name: str, packed: str) -> None:
        self._files[f"data/{name}.js"] = f'receive("{name}", "{packed}");\n'.encode()
