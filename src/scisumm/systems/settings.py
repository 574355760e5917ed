"""The notebooks' parameters, as the systems' definitions receive them."""

from collections.abc import Mapping
from typing import Any

# By the parameters' names. Whatever is missing keeps the default of its stage.
Settings = Mapping[str, Any]


def given(settings: Settings | None, /, *same: str, **renamed: str) -> dict[str, Any]:
    """Keyword arguments from those settings that are set. `renamed` maps keyword to setting."""
    keywords = {name: name for name in same} | renamed
    return {key: settings[name] for key, name in keywords.items() if settings and name in settings}
