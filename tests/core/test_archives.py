import io
import zipfile
from random import Random

import pytest

from alehouse.core.archives import MAX_MEMBERS, unzipped, zipped
from alehouse.core.errors import InputError
from alehouse.core.files import MAX_BYTES

ZIP = zipped({"places.csv": b"number,name\n" * 20})


def with_a_password():
    data = bytearray(ZIP)
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def in_bzip2():
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("places.csv", "number")
    return out.getvalue()


def test_a_zip_gives_its_files_without_a_systems_litter_or_another_zip():
    litter = ["Map/", "Map/.DS_Store", "__MACOSX/Map/._a.csv", "Map/~$a.csv", "Map/old.zip"]
    archive = zipped({"Map/a.csv": b"1", **dict.fromkeys(litter, b"")})
    files = {"Map.ZIP": archive, "notes.xlsx": ZIP}
    assert unzipped(files) == {"Map.ZIP/Map/a.csv": b"1", "notes.xlsx": ZIP}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a zip"),
        (lambda: ZIP[:-30], "damaged or cut off"),
        (lambda: zipped({".DS_Store": b""}), "is empty"),
        (lambda: zipped({"inner.zip": ZIP}), "only another zip"),
        (lambda: zipped({"a.csv": bytes(MAX_BYTES + 1)}), "more than 8 MB"),
        (lambda: zipped({str(n): b"" for n in range(MAX_MEMBERS + 1)}), "more than 500 files"),
        (with_a_password, "has a password"),
        (in_bzip2, "an unusual way"),
    ],
)
def test_a_zip_that_is_of_no_use_is_refused_by_name(make, cause):
    with pytest.raises(InputError, match=f"^map.zip: .*{cause}"):
        unzipped({"map.zip": make()})


def test_several_zips_share_one_limit():
    half = zipped({"a.csv": bytes(MAX_BYTES // 2 + 1)})
    with pytest.raises(InputError, match=r"^b.zip: .*more than 8 MB"):
        unzipped({"a.zip": half, "b.zip": half})


def test_damage_anywhere_is_harmless_or_refused():
    rng, refused = Random(1), 0
    for _ in range(2000):
        data = bytearray(ZIP)
        data[rng.randrange(len(data))] = rng.choice([0, 255, rng.randrange(256)])
        try:
            assert list(unzipped({"map.zip": bytes(data)}).values()) == [b"number,name\n" * 20]
        except InputError:
            refused += 1
    assert refused
