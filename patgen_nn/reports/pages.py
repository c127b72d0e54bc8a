"""HTML pages and other documents from the package's Jinja templates."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from patgen_nn import __version__


def render_page(template: str, **values: Any) -> bytes:
    """Every value is escaped, so that a word such as ``<script>`` stays text."""
    environment = Environment(
        loader=PackageLoader("patgen_nn", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template).render(values, version=__version__).encode()
