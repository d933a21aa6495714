"""The demo's covers, maps and portraits, drawn from shapes so that no image is shipped."""
