import gzip
import io
import socket
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PIL import Image
from scipy.io import savemat

from gsvis.data.public import PUBLIC_SETS, MissingData, download_public, load_public, readers


def cedar_file(data):
    stream = io.BytesIO()
    savemat(stream, {"data": data}, do_compression=True)
    return stream.getvalue()


CUBE = np.zeros((256, 1100, 10), np.uint8)
CUBE[1, :, 0] = 255  # in column-major order, the second row of the first column of each "1"
CEDAR = cedar_file(CUBE)


def publish_at(monkeypatch, location):
    for key, source in PUBLIC_SETS.items():
        files = tuple(replace(file, location=location) for file in source.files)
        monkeypatch.setitem(PUBLIC_SETS, key, replace(source, files=files))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


def closed_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"http://127.0.0.1:{probe.getsockname()[1]}/"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GSVIS_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def server(monkeypatch):
    """Answers every request with its `body`, `status` and `headers`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.requests += 1
            self.send_response(site.status)
            for name, value in ({"Content-Length": len(site.body)} | site.headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(site.body)

        def log_message(self, *words):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.body, site.status, site.headers, site.requests = CEDAR, 200, {}, 0
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        publish_at(monkeypatch, f"http://127.0.0.1:{site.server_port}/")
        yield site
        site.shutdown()


def test_a_download_reports_progress_and_happens_once(server, folder):
    reports = []
    download_public("cedar", lambda *report: reports.append(report))
    download_public("cedar")
    assert (reports[-1], server.requests) == (("usps_all.mat", 1.0), 1)
    assert [file.name for file in folder.iterdir()] == ["usps_all.mat"]
    data = load_public("cedar")
    assert (data.features[data.labels == 1].reshape(-1, 16, 16)[:, 1, 0] == 1).all()
    assert data.features.sum() == 1100


def test_loading_never_downloads(server, folder):
    with pytest.raises(MissingData, match=r"zip\.train\.gz .* zip\.test\.gz") as error:
        load_public("usps")
    assert str(folder) in str(error.value)
    assert server.requests == 0


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"status": 404}, "answered 404"),
        ({"body": CEDAR[:200], "headers": {"Content-Length": len(CEDAR)}}, "connection failed"),
        ({"body": b"<html>Please sign in to the network</html>"}, "damaged"),
        ({"body": cedar_file(np.zeros((256, 30)))}, r"shape \(256, 30\)"),
    ],
    ids=["absent", "cut short", "not data", "other data"],
)
def test_a_bad_download_leaves_no_file(server, folder, answer, cause):
    vars(server).update(answer)
    with pytest.raises(MissingData, match=cause):
        download_public("cedar")
    assert not list(folder.iterdir())


def test_an_interrupted_download_leaves_no_file(server, folder):
    def interrupt(name, share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        download_public("cedar", interrupt)
    assert not list(folder.iterdir())


def test_a_gz_file_stays_packed_though_the_server_calls_it_an_encoding(server, folder):
    lines = (f"{row % 10}.0000 {'-1 ' * 256}\n" for row in range(2007))
    server.body, server.headers = (
        gzip.compress("".join(lines).encode()),
        {"Content-Encoding": "gzip"},
    )
    folder.mkdir()
    (folder / "zip.train.gz").touch()
    download_public("usps")
    assert (folder / "zip.test.gz").read_bytes() == server.body


def test_offline_the_message_names_the_file_and_its_place(folder, monkeypatch):
    publish_at(monkeypatch, closed_port())
    with pytest.raises(MissingData, match=r"Could not download COIL20\.mat") as error:
        download_public("coil20")
    assert str(folder) in str(error.value)


def test_coil_100_gives_its_first_objects_in_grey(folder, monkeypatch):
    monkeypatch.setattr(readers, "COIL100_OBJECTS", 2)
    folder.mkdir()
    with zipfile.ZipFile(folder / "coil-100.zip", "w") as archive:
        archive.writestr("coil-100/convertGroupppm2png.pl", "a stray file")
        for number in (10, 2, 1):
            picture, stream = Image.new("RGB", (128, 128)), io.BytesIO()
            picture.paste((20 * number,) * 3, (0, 0, 128, 4))
            picture.save(stream, "png")
            for angle in range(0, 360, 5):
                archive.writestr(f"coil-100/obj{number}__{angle}.png", stream.getvalue())
    data = load_public("coil100")
    expected = np.zeros((144, 32, 32))
    expected[:72, 0], expected[72:, 0] = 20 / 255, 40 / 255
    np.testing.assert_allclose(data.features.reshape(expected.shape), expected)
    assert data.labels.tolist() == [0] * 72 + [1] * 72

    monkeypatch.setattr(readers, "COIL100_OBJECTS", 3)
    with pytest.raises(MissingData, match=r"lacks 'obj3__0\.png'"):
        load_public("coil100")


def test_the_published_files_have_the_papers_sizes(data_dir, monkeypatch):
    monkeypatch.setenv("GSVIS_DATA", str(data_dir))
    assert np.bincount(load_public("usps").labels)[1:5].tolist() == [1269, 929, 824, 852]
    assert np.bincount(load_public("coil20").labels).tolist() == [72] * 20
    posts = load_public("newsgroups")
    assert (posts.metric, posts.classes[0]) == ("cosine", "alt.atheism")
    np.testing.assert_allclose((posts.features**2).sum(axis=1), 1)
