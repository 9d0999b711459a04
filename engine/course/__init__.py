"""The lessons, which X-ray shows. docs/teaching.md describes their files.

library.py finds and numbers them, lesson_file.py reads one, course.py opens it in X-ray, and
lesson.py turns its pages. playthrough.py plays a step, recorded_step.py shows one again, and
spares.py has a playthrough ready for each attempt at a goal. For each step, step_meter.py has
meter.py record each client, and figures.py count what the caption quotes. site.py makes web
pages of the course, from the runs that site_runs.py records, and site_folder.py writes them.
"""
