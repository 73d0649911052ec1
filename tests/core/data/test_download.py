import hashlib
import runpy
import ssl
import subprocess

import pytest

from knn_core.data import download
from knn_core.data.default import open_data
from knn_core.data.download import SHA256, SIZE, DownloadError, cache_file, download_archive


def test_the_archive_is_downloaded_once_with_progress(mirror):
    steps = []
    assert open_data(progress=steps.append)["test"].name == open_data()["test"].name == "testDigits"
    assert mirror.requests == 1 and steps
    assert list(cache_file().parent.iterdir()) == [cache_file()]


@pytest.mark.parametrize(
    "fault, words",
    [("corrupt", "checksum"), ("cut", "interrupted"), ("missing", "404"), ("endless", "larger")],
)
def test_a_failed_download_leaves_nothing_behind(mirror, fault, words, tmp_path):
    mirror.fault = fault
    with pytest.raises(DownloadError, match=words):
        download_archive()
    assert not list(tmp_path.iterdir())


def test_the_built_in_set_stands_in_and_says_so(mirror, caplog):
    mirror.fault = "missing"
    assert open_data()["test"].name == "the built-in set"
    assert "because the download server answered with error 404" in caplog.text


def test_a_damaged_cache_is_replaced(mirror):
    cache_file().parent.mkdir()
    cache_file().write_bytes(mirror.body[:100])
    assert open_data()["test"].name == "testDigits"
    assert cache_file().read_bytes() == mirror.body


def test_a_cache_that_cannot_be_written_is_no_obstacle(mirror):
    cache_file().parent.write_text("a file where the folder should be")
    assert open_data()["test"].name == "testDigits"


def test_the_real_archive_has_the_hash_and_size_that_we_expect(public):
    data = (public / "uci-optdigits.zip").read_bytes()
    assert (hashlib.sha256(data).hexdigest(), len(data)) == (SHA256, SIZE)


def test_a_trickle_is_given_up_for_the_built_in_set(mirror, monkeypatch, caplog):
    mirror.fault, steps = "trickle", []
    monkeypatch.setattr(download, "PATIENCE", 0.3)
    assert open_data(progress=steps.append)["test"].name == "the built-in set"
    assert "the download was too slow" in caplog.text and steps


def test_a_certificate_error_is_named(mirror, monkeypatch, tmp_path):
    pem = tmp_path / "self-signed.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1".split()
    subprocess.run([*request, "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    mirror.socket = context.wrap_socket(mirror.socket, server_side=True)
    monkeypatch.setenv("KNN_DIGITS_URL", mirror.url.replace("http", "https"))
    with pytest.raises(DownloadError, match="certificate"):
        download_archive()


def test_the_check_of_ucis_address(mirror, monkeypatch, capsys):
    monkeypatch.setattr(download, "URL", mirror.url)
    runpy.run_module("scripts.check_uci", run_name="__main__")
    assert "expected checksum" in capsys.readouterr().out
    mirror.fault = "corrupt"
    with pytest.raises(SystemExit, match="did not match"):
        runpy.run_module("scripts.check_uci", run_name="__main__")
