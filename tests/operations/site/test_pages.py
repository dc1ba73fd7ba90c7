import json
import shutil

from tests.support.building import contents
from tests.support.library import entry


def drop_first_release(library):
    shutil.rmtree(library.root / "changelog/1.0.0")
    library.entries("1.1.0", release="date: 2026-01-01\n")


def test_a_second_run_gives_the_same_bytes(library):
    assert library.signote("pages", "out").code == 0
    first = contents(library.root / "out")
    assert library.signote("pages", "out").code == 0
    assert contents(library.root / "out") == first and b"timeout" in first["1.1.0/index.md"]


def test_its_own_stale_pages_go_and_other_files_stay(library):
    library.signote("pages", "out")
    library.write({"out/mine.md": "Mine.", "out/assets/mine.css": ""})
    drop_first_release(library)
    assert library.signote("pages", "out").code == 0
    assert not (library.root / "out/1.0.0").exists()
    assert {"mine.md", "assets/mine.css"} <= contents(library.root / "out").keys()


def test_the_list_that_earlier_releases_wrote_is_read(library):
    library.signote("pages", "out")
    manifest = library.root / "out/.signote-pages"
    manifest.write_text("".join(f"{checksum} {path}\n" for path, checksum in json.loads(manifest.read_text())))
    drop_first_release(library)
    assert library.signote("pages", "out").code == 0 and not (library.root / "out/1.0.0").exists()


def test_a_file_in_the_way_stops_it_before_anything_is_written(library):
    library.write({"out/index.md": "Mine."})
    result = library.signote("pages", "out")
    assert result.code == 2 and "index.md: signote did not write this file" in result.err
    assert contents(library.root / "out") == {"index.md": b"Mine."}


def test_an_edited_page_is_neither_replaced_nor_removed(library):
    library.signote("pages", "out")
    library.write({"out/1.0.0/index.md": "Edited."})
    assert library.signote("pages", "out").code == 2
    drop_first_release(library)
    assert library.signote("pages", "out").code == 0
    assert (library.root / "out/1.0.0/index.md").read_text() == "Edited."


def test_pages_that_git_gave_other_line_ends_are_still_its_own(library):
    library.signote("pages", "out")
    library.write(
        {f"out/{path}": data.replace(b"\n", b"\r\n") for path, data in contents(library.root / "out").items()}
    )
    library.entries(later=entry(type="fix"))
    assert library.signote("pages", "out").code == 0


def test_neither_a_link_nor_the_list_of_pages_leads_outside(library, tmp_path):
    library.signote("pages", "out")
    outside = shutil.move(library.root / "out/assets", tmp_path / "outside")
    before, manifest = contents(outside), library.root / "out/.signote-pages"
    manifest.write_text(manifest.read_text().replace('"assets/', '"../../outside/'))
    assert library.signote("pages", "out").code == 0
    shutil.rmtree(library.root / "out/assets")
    (library.root / "out/assets").symlink_to(outside)
    assert library.signote("pages", "out").code == 2
    assert contents(outside) == before


def test_errors_in_the_changelog_stop_it(library):
    library.entries(wrong=entry("added pkg.nothing"))
    result = library.signote("pages", "out")
    assert result.code == 1 and "unknown-symbol" in result.out and not (library.root / "out").exists()


def test_formatted_pages_are_still_its_own_and_a_corrected_sign_is_not(library):
    library.signote("pages", "out")
    layouts = {"md": (b"{exclude: true}", b"{ exclude: true }"), "json": (b"{", b"{\n  "), "js": (b";\n", b"\n\n")}
    for path, data in contents(library.root / "out").items():
        library.write({f"out/{path}": data.replace(*layouts.get(path.rpartition(".")[2], (b"", b"")))})
    library.entries(later=entry(type="fix"))
    assert library.signote("pages", "out").code == 0
    page = library.root / "out/1.1.0/index.md"
    page.write_bytes(page.read_bytes().replace(b"timeout", b"time-out"))
    assert library.signote("pages", "out").code == 2
