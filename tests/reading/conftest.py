import pytest

import furtado_py as fp


@pytest.fixture
def read(tmp_path):
    """read(text or bytes, **options): the frame of a file with those contents."""

    def read(contents, name="data.csv", **options):
        file = tmp_path / name
        file.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return fp.read_table(file, **options)

    return read
