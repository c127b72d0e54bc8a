"""What `diff` and `lint` share: their exit status 1 means a finding, so a fault needs another."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from patgen_nn.core.errors import InputError


class _Trouble(click.ClickException):
    exit_code = 2


@contextmanager
def faults_exit_with_2() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        raise _Trouble(str(error)) from error
