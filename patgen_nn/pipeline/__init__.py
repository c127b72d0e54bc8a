"""The Python API: one module for each command, a short script over the packages below."""
