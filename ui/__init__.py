"""The Qt app and the command line."""
