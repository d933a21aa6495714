"""Drills that hurt the real server while people play, and then check that nothing was lost."""
