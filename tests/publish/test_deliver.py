import errno
import json
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.errors import BadInput
from stepshot.publish.deliver import MANIFEST, check_destination, deliver


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def send(files, out, kind="page"):
    with tempfile.TemporaryDirectory() as staged:
        put(Path(staged), files)
        deliver(Path(staged), out, kind)


FILES = st.dictionaries(st.sampled_from(["a", "b", "p/a", "p/b", "p/q/a"]), st.binary(max_size=1))


@given(st.lists(FILES, min_size=1, max_size=4))
def test_folder_holds_the_last_delivery_and_the_users_files(contents, deliveries):
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        put(out, {"p/mine": b"mine"})
        for files in deliveries:
            send(files, out)
        found = contents(out)
        assert folder.encode() not in found.pop(MANIFEST)
        assert found == deliveries[-1] | {"p/mine": b"mine"}


@pytest.mark.parametrize(
    ("theirs", "cause"),
    [({"z": b"mine"}, "not written by"), ({"a": b"edited"}, "was edited"), ({"p": b"mine"}, "in the way")],
)
def test_refuses_before_touching_anything(tmp_path, contents, theirs, cause):
    send({"a": b"1", "b": b"1"}, tmp_path)
    put(tmp_path, theirs)
    before = contents(tmp_path)
    files = {"a": b"2", "b": b"2", "p/a": b"2", "z": b"2"}
    with pytest.raises(BadInput, match=cause):
        check_destination(tmp_path, files)
    with pytest.raises(BadInput, match=cause):
        send(files, tmp_path)
    assert contents(tmp_path) == before


def test_edited_files_and_other_exports_are_not_pruned(tmp_path, contents):
    send({"a": b"1", "b": b"1"}, tmp_path)
    send({"c.pdf": b"1"}, tmp_path, "pdf")
    put(tmp_path, {"b": b"edited"})
    send({"d": b"1"}, tmp_path)
    assert set(contents(tmp_path)) == {MANIFEST, "b", "c.pdf", "d"}


def test_nothing_outside_the_folder_is_touched(tmp_path):
    out = tmp_path / "out"
    send({"a": b"1"}, out)
    put(tmp_path, {"a": b"1"})
    (out / MANIFEST).write_text(json.dumps({"../a": json.loads((out / MANIFEST).read_text())["a"]}))
    (out / "p").symlink_to(tmp_path)
    send({"b": b"1"}, out)
    with pytest.raises(BadInput, match="in the way"):
        send({"p/c": b"1"}, out)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "out"]


def test_out_may_not_be_a_file(tmp_path):
    put(tmp_path, {"a": b"1"})
    with pytest.raises(BadInput, match="not a folder"):
        check_destination(tmp_path / "a" / "out", [])


def test_full_disk_leaves_nothing(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(BadInput, match="No space left"):
        send({"a": b"1"}, tmp_path / "out")
    assert list(tmp_path.iterdir()) == []


def test_interrupted_delivery_can_be_repeated(tmp_path, monkeypatch, contents):
    send({"a": b"1", "b": b"1"}, tmp_path)
    move = Path.replace

    def interrupted(source, target):
        if target.name == "b":
            raise KeyboardInterrupt
        return move(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupted)
        with pytest.raises(KeyboardInterrupt):
            send({"a": b"2", "b": b"2"}, tmp_path)
    send({"a": b"3", "b": b"3"}, tmp_path)
    assert [contents(tmp_path)[name] for name in "ab"] == [b"3", b"3"]
