"""`--site`: the course as static pages. docs/browser.md describes them."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from engine.api.xray.lessons import LessonListing
from engine.common.clock import TICK
from engine.common.errors import UserError
from engine.common.files import describe, write_atomically
from engine.common.work import finish
from engine.course import site_folder
from engine.course.course import Course
from engine.course.library import FOLDER as LESSONS
from engine.course.site_runs import SiteStep, record_steps
from engine.xray.export.page.art import Art
from engine.xray.export.page.document import FOLDER, pack
from engine.xray.export.page.export import LESSON_TILE, PageTools

FRONT = "index"  # the lesson in assets/web that the front page plays
MAX_PROCESSES = 8

# It starts an engine whose home folder is empty. Other processes call it, so it must pickle.
OpenCourse = Callable[[], AbstractContextManager[tuple[Course, PageTools]]]
Files = dict[str, bytes]  # by name


def build_site(folder: Path, open_course: OpenCourse, say: Callable[[str], None]) -> None:
    """Nothing is written until all of it has been recorded."""
    try:
        site_folder.check(folder)
        lessons, files = _front_page(open_course)
        say(f"Recording {len(lessons)} lessons. This takes a few minutes.")
        count = min(MAX_PROCESSES, multiprocessing.cpu_count(), len(lessons))
        with multiprocessing.get_context("spawn").Pool(count, _start_process) as pool:
            pages = pool.imap_unordered(partial(_lesson_page, open_course, lessons), lessons)
            for done, (lesson, page) in enumerate(pages, 1):
                files |= page
                say(f"{done}/{len(lessons)}  {lesson.title}")
        site_folder.write(folder, files)
    except OSError as error:
        raise UserError(describe(error)) from error
    except KeyboardInterrupt:
        raise UserError("the site was not built, as it was interrupted") from None
    say(f"wrote {folder / 'index.html'}, in a site of {sum(map(len, files.values())) / 1e6:.1f} MB")


def _start_process() -> None:
    """Ctrl-C is for the first process, which then ends the others."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or SDL would keep them from being ended


def _front_page(open_course: OpenCourse) -> tuple[list[LessonListing], Files]:
    """The lessons that it lists; and its files, with those that all pages share."""
    with open_course() as (course, tools):
        lessons = course.listings()
        front = course.session.shell.files.create(f"{LESSONS}/{FRONT}.toml")
        write_atomically(front, (tools.assets / FOLDER / front.name).read_bytes())
        [shown], files = _record(course, tools, FRONT)
        fill = tools.templates().fill
    files["index.html"] = fill("index.html", lessons=lessons, shown=shown, tick=TICK)
    files["site.css"] = fill("all.css.j2", sheets=("player", "site"))
    files["site.js"] = fill("all.js.j2", start="site")
    return lessons, files


def _lesson_page(
    open_course: OpenCourse, lessons: list[LessonListing], lesson: LessonListing
) -> tuple[LessonListing, Files]:
    following = next(iter(lessons[lessons.index(lesson) + 1 :]), None)
    with open_course() as (course, tools):
        steps, files = _record(course, tools, lesson.name)
        page = tools.templates().fill(
            "lesson.html", lesson=lesson, steps=steps, following=following
        )
    return lesson, files | {f"{lesson.name}.html": page}


def _record(course: Course, tools: PageTools, name: str) -> tuple[list[SiteStep], Files]:
    """A lesson's steps, and the scripts that hold its art and its runs."""
    course.start(name)
    assert course.lesson
    art = Art(tools.art, LESSON_TILE)
    steps = list(record_steps(course.lesson, tools, art))
    data = {name: finish(pack(finish(art.packed())))}
    for number, step in enumerate(steps, 1):
        data |= {f"{name}.{number}.{index}": run.data for index, run in enumerate(step.runs)}
    return steps, {f"data/{it}.js": f'receive("{it}", "{data[it]}");\n'.encode() for it in data}
