"""Keeps every test and doctest away from the user's own folders."""

import pytest

pytest_plugins = ["tests.toy_lists", "tests.toy_release"]


def _redirect(patch, folder):
    for kind in ("DATA", "CONFIG", "CACHE"):
        patch.setenv(f"XDG_{kind}_HOME", str(folder / kind.lower()))


@pytest.fixture(scope="session", autouse=True)
def _user_folders_of_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        _redirect(patch, tmp_path_factory.mktemp("user"))
        yield


@pytest.fixture(autouse=True)
def _user_folders(tmp_path_factory, monkeypatch):
    _redirect(monkeypatch, tmp_path_factory.mktemp("user"))
