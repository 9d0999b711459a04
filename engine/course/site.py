"""`--site`: the course as static pages. docs/browser.md describes them."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import AbstractContextManager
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
        count = min(MAX_PROCESSES, multiprocessing.cpu_count())
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))
        try:
            pairs = zip(lessons, [*lessons[1:], None], strict=True)
            jobs = {pool.submit(_lesson_page, open_course, *pair): pair[0] for pair in pairs}
            for done, job in enumerate(as_completed(jobs), 1):
                files |= job.result()
                say(f"{done}/{len(lessons)}  {jobs[job].title}")
        finally:
            pool.shutdown(cancel_futures=True)
        site_folder.write(folder, files)
    except OSError as error:
        raise UserError(describe(error)) from error
    say(f"wrote {folder / 'index.html'}, in a site of {sum(map(len, files.values())) / 1e6:.1f} MB")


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
    open_course: OpenCourse, lesson: LessonListing, following: LessonListing | None
) -> Files:
    with open_course() as (course, tools):
        steps, files = _record(course, tools, lesson.name)
        page = tools.templates().fill(
            "lesson.html", lesson=lesson, steps=steps, following=following
        )
    return files | {f"{lesson.name}.html": page}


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
