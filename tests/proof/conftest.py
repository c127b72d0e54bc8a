"""Books whose wrong breaks do not depend on the released dictionaries."""

import pytest


@pytest.fixture
def listed(release):
    """The toy language, which has no tagger. Its list knows two words that it breaks wrongly."""
    folder = release()
    with open(f"{folder}/gold.txt", "w") as gold:
        gold.write("okos-ott-hon\nsá-tor-ban\nmo-tor-őr\n")
    with open(f"{folder}/language.toml", "r+") as settings:
        text = settings.read().replace("sources = {", 'sources = { gold = ["gold.txt"],')
        settings.seek(0)
        settings.write(text)
    return folder
