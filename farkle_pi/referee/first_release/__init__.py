"""How the first release weighed stories. It is used only to replay that release's recordings.

A recording holds the presses that answered the box's questions. A referee that asked other
questions would take those presses wrongly, so nothing in this package may change its results.
"""
