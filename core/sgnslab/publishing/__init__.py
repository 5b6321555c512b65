"""A model as a site that needs no server, or as slides in one file. Both show the app's own views."""
