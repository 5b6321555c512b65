"""The lesson, as data. A step turns a text and some choices into a scene, which any host can draw.

`outline.py` lists the steps, `steps/` has a file for each, and `screens.py` makes what is sent.
"""
