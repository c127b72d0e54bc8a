from tests.pipeline.conftest import toy_list

__all__ = ["toy_list"]
