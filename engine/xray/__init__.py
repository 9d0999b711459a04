"""X-ray's half in the engine. ui/xray draws what it gives, through engine/api/xray.py.

recorder.py always keeps the last minute of the match, in the form that history.py describes.
probe.py looks at one moment of a history, and replay.py rebuilds the views of that moment.
side_by_side.py runs two more clients beside a seat, to compare them. lesson.py plays a lesson.
controller.py opens and closes all this, and the lessons.
"""
