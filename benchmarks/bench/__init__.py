"""`./dev bench`: each request's median time as a ratio to a bare signed-in view, on a large site."""
