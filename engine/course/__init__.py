"""The lessons, which X-ray shows. docs/teaching.md describes their files.

library.py finds and numbers them, lesson_file.py reads one, course.py opens it in X-ray, and
lesson.py plays it. For each step, step_meter.py has meter.py record each client, and figures.py
count what the caption quotes.
"""
