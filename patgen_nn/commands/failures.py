"""How a command ends when it cannot finish: one line, a telling status and no traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from patgen_nn.core.errors import InputError

INTERRUPTED = 130  # as shells report Ctrl-C


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except (KeyboardInterrupt, SystemError) as error:
        if not _is_interrupt(error):
            raise
        click.echo("\nInterrupted.", err=True)
        sys.exit(INTERRUPTED)
    except InputError as error:
        raise click.ClickException(str(error)) from error
    except MemoryError as error:
        raise click.ClickException("out of memory; give a smaller input") from error
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:  # Python would try again, and complain, when it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader left, as `head` does
            sys.exit(1)
        cause = InputError(error.strerror or str(error), error.filename)
        raise click.ClickException(str(cause)) from error


def _is_interrupt(error: BaseException | None) -> bool:
    """Numba wraps a Ctrl-C that falls into a kernel in one or more `SystemError`s."""
    while isinstance(error, SystemError):
        error = error.__cause__
    return isinstance(error, KeyboardInterrupt)


class _Trouble(click.ClickException):
    exit_code = 2


@contextmanager
def faults_exit_with_2() -> Iterator[None]:
    """For `diff` and `lint`, whose status 1 means that they found something."""
    try:
        yield
    except (InputError, OSError) as error:
        raise _Trouble(str(error)) from error
