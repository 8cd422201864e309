"""The parts of performance.py. Only `charts` needs more than the standard library."""
