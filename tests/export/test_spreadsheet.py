"""The csv export, opened by Gnumeric."""

import gzip
import subprocess
from xml.etree import ElementTree

import pytest
from export_records import AWKWARD, awkward_records

pytestmark = pytest.mark.slow

NUMBER, TEXT = "40", "60"  # Gnumeric's types of value; a formula has none


def test_every_cell_is_a_value_in_its_own_column(memx):
    memx.file("records.csv", memx("export", "--to", "csv", stdin=list(awkward_records())).stdout)
    command = ["ssconvert", "records.csv", "sheet.gnumeric"]
    subprocess.run(command, cwd=memx.folder, env=memx.env | {"LC_ALL": "C.UTF-8"}, check=True)
    xml = gzip.decompress((memx.folder / "sheet.gnumeric").read_bytes()).replace(b"&#x1b;", b"")
    cells = {
        (int(cell.get("Row")), int(cell.get("Col"))): (cell.get("ValueType"), cell.text)
        for cell in ElementTree.fromstring(xml).iterfind(".//{*}Cell")
    }
    assert {kind for kind, _ in cells.values()} == {NUMBER, TEXT}
    assert cells[0, 0] == (TEXT, "kind")
    for number, text in enumerate(AWKWARD):
        row = 1 + 4 * number
        assert cells[row, 2][1].split() == text.removeprefix("'").replace("\x1b", "").split()
        assert (cells[row, 3][0], float(cells[row, 3][1])) == (NUMBER, 0.9)
