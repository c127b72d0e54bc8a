from patgen_nn.core.breaks import Break
from patgen_nn.core.errors import InputError
from patgen_nn.pipeline.build import build
from patgen_nn.pipeline.check import check
from patgen_nn.pipeline.fix import fix
from patgen_nn.pipeline.hyphenate import Hyphenator

__all__ = ["Break", "Hyphenator", "InputError", "build", "check", "fix"]
__version__: str
