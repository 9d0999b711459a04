"""The lab: it puts a student's code in the place of ours, and grades it. See docs/lab.md.

mod.py registers it all. drawing.py, prediction.py, rewind.py and replication.py each subclass a
part of the game, and call the student's code where that part has its own. arguments.py has what
that code is given, and results.py checks what it gives back. grading/ plays and measures it.

It is here, and not in the engine, because it needs game and cgame as well.
"""
