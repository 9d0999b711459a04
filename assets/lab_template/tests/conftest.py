from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--match", type=int, default=1, help="which match the model is scored on")


class NoPackages:
    """Stops pytest importing `__init__.py`, where a slip in one exercise would fail them all."""

    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Dir:
        return pytest.Dir.from_parent(parent, path=path)


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(NoPackages())
