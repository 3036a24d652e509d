"""What the studio refuses. Every request goes to the server that the test has started."""

import ast
import http.client
import subprocess
import sys
from importlib import import_module
from urllib.parse import quote, urlsplit

import psutil
import pytest
from support import IS_WINDOWS, ROOT, hitori, windows_lacks
from ttf_opensans import opensans

from hitori import jobs

RECIPE = "seed = 1\nsize = 5\n"


def status(studio, path, method="GET", **headers):
    """The path goes as it is written, and no body follows."""
    connection = http.client.HTTPConnection(urlsplit(studio.address).netloc, timeout=60)
    connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    return connection.getresponse().status


@pytest.fixture(scope="module")
def outside(studio):
    """Sound files beside the folder, and links to them from within it. On Windows, users cannot make links."""
    folder = studio.folder.with_name("work-outside")
    folder.mkdir()
    for name, content in {"a.txt": "1 . . .\n" + ". . . .\n" * 3, "a.toml": RECIPE, "a.json": "{}"}.items():
        (folder / name).write_text(content)
    (folder / "a.ttf").write_bytes(opensans().path.read_bytes())
    if not IS_WINDOWS:
        (studio.folder / "door").symlink_to(folder)
        for path in folder.iterdir():
            (studio.folder / f"link{path.suffix}").symlink_to(path)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    yield folder
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_it_listens_on_the_loopback_address_only(studio):
    started = psutil.Process(studio.process.pid)  # on Windows, the server is its child
    connections = [one for process in (started, *started.children()) for one in process.net_connections("tcp")]
    listening = [one.laddr for one in connections if one.status == "LISTEN"]
    assert listening == [("127.0.0.1", urlsplit(studio.address).port)]


def test_nothing_is_given_without_the_token(studio):
    own = urlsplit(studio.address).path
    assert len(own) > 32
    for path in ("", "board.js", "static/main.js", "api/about", "api/projects"):
        assert status(studio, own + path) == 200
        assert {status(studio, start + path) for start in ("/", own[:-2] + "/", own[:-1] + "x/", "/%C3%A9/")} == {403}


def test_no_other_site_can_drive_it(studio):
    path, port = urlsplit(studio.address).path + "api/projects", urlsplit(studio.address).port
    assert status(studio, path, Host=f"localhost:{port}", Origin=f"http://localhost:{port}") == 200
    for host in (f"example.test:{port}", "127.0.0.1", f"127.0.0.1.example.test:{port}"):
        assert status(studio, path, Host=host) == status(studio, path, Host=host, Origin=f"http://{host}") == 403
    for origin in ("http://example.test", "null", f"http://127.0.0.1:{port + 1}"):
        assert status(studio, path, Origin=origin) == status(studio, path, "POST", Origin=origin) == 403
    headers = studio.client.get(studio.address).headers
    assert "frame-ancestors 'none'" in headers["content-security-policy"] and "set-cookie" not in headers


def test_a_large_upload_is_refused_before_it_is_sent(studio):
    path, limit = urlsplit(studio.address).path + "api/uploads/files/a.txt", studio.ask("GET about")["maxUpload"]
    assert status(studio, path, "PUT", Content_Length=str(limit + 1)) == 413
    assert status(studio, path, "PUT", Transfer_Encoding="chunked") == 411


@pytest.mark.parametrize(
    "name", ["../work-outside/a", "..\\a", "..", ".hidden", "a\0", "C:a", "nul", "{id}", "x" * 300]
)
def test_a_name_in_a_request_is_no_path(studio, outside, name):
    own, name = urlsplit(studio.address).path, quote(name, safe="")
    for method, path in [
        ("PUT", "uploads/files/%s"),
        ("GET", "projects/%s"),
        ("GET", "drafts/%s"),
        ("DELETE", "stack/%s"),
        ("DELETE", "drafts/%s"),
        ("POST", "packs/%s"),
        ("POST", "removed/%s"),
    ]:
        assert status(studio, f"{own}api/{path % name}", method) in (400, 404, 405)
    assert status(studio, f"{own}api/uploads/{name}/b.txt", "PUT") in (400, 404)
    assert status(studio, f"{own}static/../server.py") == status(studio, f"{own}static/..%2Fserver.py") == 404


def test_nor_is_a_name_in_its_body(studio, outside):
    assert "cannot be the name" in studio.refusal("POST opened", names=[str(outside / "a.toml")])
    assert "nothing called" in studio.refusal("GET starts/book.toml")
    assert "cannot be the name" in studio.refusal("POST projects", name="../work-outside/b", table={})
    name = studio.made(studio.opened(toml=RECIPE))
    assert "no output" in studio.ended(studio.ask(f"POST projects/{name}/outputs", extension="/../a.pdf"))["error"]
    assert "text" in studio.refusal("POST grid/read", text=str(outside / "a.txt"))
    for wish in ({"given": str(outside / "a.txt")}, {"given": [[None] * 4] * 4, "shading": str(outside / "a.txt")}):
        assert studio.ended(studio.ask("POST grid/fill", wish=wish))["state"] == "failed"
    assert studio.refusal("POST grid/examine", grid=[str(outside / "a.txt")], with_steps=False)


@pytest.mark.parametrize(
    "key",
    ["exclude", "given", "shading", "pupils", "font", "theme", "cover_image", "cover", "manifest", "introduction"],
)
def test_no_path_in_a_recipe_leads_outside(studio, outside, key):
    file = {"font": "a.ttf", "theme": "a.toml", "cover": "new.pdf", "manifest": "new.csv"}.get(key, "a.txt")
    is_printing = key not in ("exclude", "given", "shading")
    paths = [f"{outside.as_posix()}/{file}", f"../work-outside/{file}", f"{outside.as_posix()}/\\n{file}"]
    paths = paths[:-1] if key == "introduction" else paths  # two lines of prose are no name
    links = [f"door/{file}", *[file.replace("a.", "link.")] * file.startswith("a.")]
    for path in paths + ([f"..\\\\work-outside\\\\{file}"] if IS_WINDOWS else links):
        name = studio.opened(toml=f'seed = 1\n{"[print]" * is_printing}\n{key} = "{path}"\n')
        (fault,) = studio.ask(f"GET projects/{name}")["faults"]
        assert fault["key"][-1] == key and "outside the working folder" in fault["message"]
        assert "outside the working folder" in studio.ended(studio.ask(f"POST projects/{name}/run"))["error"]


def test_nor_does_a_font_in_a_theme(studio, outside):
    studio.upload("files", "own.ttf", (outside / "a.ttf").read_bytes())
    for font in ("own.ttf", outside / "a.ttf", "../../work-outside/a.ttf", *["../link.ttf"] * (not IS_WINDOWS)):
        theme = studio.upload("files", "theme.toml", f"text_font = '{font}'")
        name = studio.opened(toml=f'{RECIPE}[print]\ntheme = "files/{theme}"')
        faults = studio.ask(f"GET projects/{name}")["faults"]
        if font == "own.ttf":
            report = studio.ended(studio.ask(f"POST projects/{studio.made(name)}/outputs", extension="pdf"))
            assert not faults and report["state"] == "done"
        else:
            assert "outside the working folder" in faults[0]["message"] and faults[0]["key"] == ["print", "theme"]


def test_a_recipes_own_outputs_replace_no_file(studio):
    (studio.folder / "dear.pdf").write_text("dear")
    name = studio.made(studio.opened(toml=f'{RECIPE}[print]\nbook = true\ncover = "dear.pdf"\nmanifest = "list.csv"'))
    assert set(studio.fetched(f"POST projects/{name}/outputs", extension="pdf")) == {
        f"{name}.pdf",
        "dear.pdf",
        "list.csv",
    }
    assert (studio.folder / "dear.pdf").read_text() == "dear" and not (studio.folder / "list.csv").exists()


@windows_lacks("symbolic links for an ordinary user")
def test_links_in_the_folder_are_not_followed_out(studio, outside):
    assert "link" not in [one["name"] for one in studio.ask("GET projects")]
    assert "outside" in studio.refusal("GET projects/link/recipe")
    for ending in (".json", ".json.journal"):
        name = studio.opened(toml=RECIPE)
        (studio.folder / (name + ending)).symlink_to(outside / "new")
        assert "outside" in studio.ended(studio.ask(f"POST projects/{name}/run"))["error"]
    for shelf in ("stacks", "drafts"):
        (studio.folder / shelf).symlink_to(outside)
    assert studio.ask("POST stack", have={})["files"] == studio.ask("GET drafts") == []
    assert "outside" in studio.refusal("PUT uploads/stacks/b.txt")
    assert "outside" in studio.refusal("PUT drafts/b", version="", draft={"grid": [[1]]})


SOUND = b'{"base": {"seed": "1", "size": "5"}, "table": '


@pytest.mark.parametrize("body", [b"[", b"[]", b'{"base": 1, "table": 2}', SOUND + b'{"section": 3}}', b"[" * 10**5])
def test_a_malformed_request_gets_a_message_and_spoils_nothing(studio, body):
    name = studio.opened(toml=RECIPE)
    assert studio.client.put(f"projects/{name}", content=body).status_code == 400
    assert (studio.folder / f"{name}.toml").read_text() == RECIPE


def test_a_port_in_use_gets_a_message(studio):
    result = hitori("studio", "--port", urlsplit(studio.address).port, "--no-browser")
    assert result.status == 2 and "choose another --port" in result.err


def test_other_commands_load_none_of_it():
    code = "import sys, hitori.cli.app; print({'hitori.studio', 'starlette', 'uvicorn', 'tomli_w'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_it_uses_only_public_names():
    for path in (ROOT / "studio").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module and node.level == 2:
                assert "." not in node.module, path
                assert {one.name for one in node.names} <= set(import_module(f"hitori.{node.module}").__all__), path
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "jobs":
                assert node.attr in jobs.__all__, path
