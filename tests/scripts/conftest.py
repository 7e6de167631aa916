import textwrap

import pytest

from furtado_py.crosscheck import check_script


@pytest.fixture
def checked(R, tmp_path):
    """checked(r_code, python_code): the check of those files, written to an empty folder."""

    def checked(script, port=None, *, name="lesson.R", port_name="lesson.py", **options):
        (tmp_path / name).write_text(textwrap.dedent(script).lstrip("\n"), "utf-8")
        if port is not None:
            (tmp_path / port_name).write_text(textwrap.dedent(port).lstrip("\n"), "utf-8")
        return check_script(tmp_path / name, port and tmp_path / port_name, **options)

    return checked
