"""Starting the explorer, and preparing for a quick start."""

from sgnslab_explorer.app.launch.server import serve

__all__ = ["serve"]
