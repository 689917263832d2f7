import random
import subprocess

import pytest

from fltool.domain.change import FileChange, Hunk
from fltool.project.patches import binary_patch, content_of, patch_undoing, undone
from fltool.reports.merging import merged


def patch_of(hunks, lines, folder=""):
    return patch_undoing(FileChange("my file", "my file", tuple(hunks)), lines, folder)


@pytest.mark.parametrize("folder", ["", "shop/"])
def test_git_applies_patches_that_touch_each_other_or_share_hunks(tmp_path, folder):
    generator, file = random.Random(2), tmp_path / folder / "my file"
    file.parent.mkdir(exist_ok=True)
    for _ in range(40):
        ending = generator.choice(["\n", "\r\n"])
        lines = [*(f"-- caf\udce9 {number}{ending}" for number in range(29)), generator.choice(["end", "end\n"])]
        hunks = []
        for start in generator.sample(range(1, 29, 3), 4):
            today = tuple(lines[start - 1 : start - 1 + generator.randint(0, 2)])
            hunks.append(Hunk(start, (f"was {start}{ending}",) * generator.randint(not today, 2), start, today))
        logo = binary_patch("logo", None, b"\0")
        patches = [logo + patch_of(hunks[:2], lines, folder), logo + patch_of(hunks[1:], lines, folder)]
        file.write_bytes(content_of(lines))
        subprocess.run(["git", "apply"], input=content_of([merged(patches, folder)]), cwd=tmp_path, check=True)
        assert file.read_bytes() == content_of(undone(lines, hunks))
        (tmp_path / "logo").unlink()


def test_a_second_edit_of_the_same_line_is_left_out():
    first, second = (patch_of([Hunk(2, (text,), 2, ("b\n",))], ["a\n", "b\n"]) for text in ("x\n", "y\n"))
    assert merged([first, second], "") == first
