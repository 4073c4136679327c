"""The files themselves: their names, their formats, robots.txt, and reading anyone's."""
