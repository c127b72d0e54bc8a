"""Where a search keeps its trials: Optuna's journal file, or a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path

from optuna.exceptions import OptunaError
from optuna.storages import BaseStorage, JournalStorage, RDBStorage
from optuna.storages.journal import JournalFileBackend

from patgen_nn.core.errors import InputError

_JOURNAL_START = b'{"op_code":'


@contextmanager
def open_trials(place: str) -> Iterator[BaseStorage]:
    """`place` is a database's URL or a file's name. A URL may hold a password, so none is shown."""
    with (_database if "://" in place else _journal)(place) as storage:
        yield storage


@contextmanager
def _journal(place: str) -> Iterator[BaseStorage]:
    path = Path(place)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            file.seek(0)
            start = file.read(len(_JOURNAL_START))
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror}", path) from error
    # Optuna would append to any file.
    if not _JOURNAL_START.startswith(start):
        raise InputError("not a file of trials; name another with --storage", path)
    try:
        yield JournalStorage(JournalFileBackend(place))
    except JSONDecodeError as error:
        raise InputError("damaged file of trials; delete it to start again", path) from error


@contextmanager
def _database(url: str) -> Iterator[BaseStorage]:
    def refusal(error: BaseException) -> InputError:
        cause = str(error.__cause__ or error).partition("\n")[0]
        return InputError(f"cannot use the database of trials: {cause}")

    try:
        storage = RDBStorage(url)
    except Exception as error:  # each database's driver has errors of its own
        raise refusal(error) from error
    try:
        yield storage
    except OptunaError as error:
        raise refusal(error) from error
    finally:
        storage.engine.dispose()
