"""A model as a site that needs no server, or as slides in one file, made of the app's views."""
