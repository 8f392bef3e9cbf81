"""What one page may cost. The defaults lie well above real pages."""

from dataclasses import dataclass

from webgenre.errors import UsageError


@dataclass(frozen=True)
class Limits:
    max_bytes: int = 32 * 2**20
    """After decompression."""
    max_nodes: int = 300_000
    """Elements."""
    max_seconds: float = 60.0
    """For each of analysing, matching and rewriting."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not 0 < value < 1e12:
                raise UsageError(f"--{name.replace('_', '-')} must be a positive number, not {value}.")


DEFAULT_LIMITS = Limits()
