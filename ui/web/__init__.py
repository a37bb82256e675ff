"""The table in the browser: a server, and in `page/` the page that it serves.

Its routes and messages are private. They serve that page alone, and may change in any release.
"""
