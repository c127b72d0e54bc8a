"""Launcher for a checkout: ``python cli.py --help``, after ``pip install -e .``."""

from patgen_nn.commands import main

if __name__ == "__main__":
    main(prog_name="patgen-nn")
