"""A step is a module with a `TITLE`, a `SHORT` title, its `CONTROL` and a `scene(lesson)`."""
