import pytest

from tools.install.staging import Stage


@pytest.fixture
def stage(tmp_path):
    return Stage(tmp_path)
