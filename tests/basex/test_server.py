import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from webgenre import resources
from webgenre.basex import Connection, Server, find_jar, jvm, segment
from webgenre.basex.connection import LOOPBACK, GuardedSession
from webgenre.errors import BaseXError, BaseXLostError, SetupError

RUNAWAY = "matches(., '^(.*a){30}$')"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def ask(server, query):
    with Connection(server.access, writer=True, timeout=60) as connection:
        return connection.query(query)


def is_alive(pid):
    """An orphan that nobody has reaped yet is dead too."""
    status = Path(f"/proc/{pid}/stat")
    try:
        os.kill(pid, 0)
        return not (status.exists() and ") Z " in status.read_text())
    except (ProcessLookupError, FileNotFoundError):
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def owner(script):
    """Another Python process with a server of its own."""
    prologue = "import os, sys, time\nfrom webgenre.basex import *\nserver = Server(brief=True).start()\n"
    return subprocess.Popen(
        [sys.executable, "-u", "-c", prologue + script],
        env={**os.environ, "PYTHONPATH": str(resources.PACKAGE.parent)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def test_stopping_leaves_nothing():
    with Server(brief=True) as server:
        access, pid = server.access, server.pid
    assert os.name != "posix" or not is_alive(pid)
    assert not access.folder.exists()
    with pytest.raises(SetupError, match="not running"):
        _ = server.access


@pytest.mark.skipif(sys.platform != "linux", reason="reads the kernel's table of sockets")
def test_the_server_listens_on_loopback_only(running):
    port = f"{running.access.port:04X}"
    rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
    assert [row[1] for row in rows if row[1].endswith(f":{port}") and row[3] == "0A"] == [f"0100007F:{port}"]


def test_the_default_password_does_not_work(running):
    with pytest.raises(BaseXLostError, match="Access Denied"):
        GuardedSession(LOOPBACK, running.access.port, "admin", "admin", 60, running.pid)


def test_neither_passwords_nor_bound_values_are_written_down(running, reader):
    reader.query("declare variable $v external; $v", {"v": "private words"})
    written = b"".join(file.read_bytes() for file in running.access.folder.rglob("*") if file.is_file())
    command_line = Path(f"/proc/{running.pid}/cmdline").read_bytes()
    for secret in ("private words", running.access.reader_password, running.access.writer_password):
        assert secret.encode() not in written
        assert secret.encode() not in command_line


def test_the_users_configuration_and_environment_stay_outside(tmp_path, monkeypatch):
    monkeypatch.setenv("WEBGENRE_CACHE", str(resources.cache_folder()))
    (tmp_path / ".basexhome").touch()
    (tmp_path / ".basex").write_text("LANG = German\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+NoSuchFlag")
    monkeypatch.setenv("SOME_TOKEN", "private")
    with Server(brief=True) as server:
        assert b"SOME_TOKEN" not in Path(f"/proc/{server.pid}/environ").read_bytes()
        with pytest.raises(BaseXError, match="cannot be divided by zero"):
            ask(server, "1 div 0")
    assert sorted(file.name for file in tmp_path.iterdir()) == [".basex", ".basexhome"]


def test_a_temporary_folder_may_have_any_name(tmp_path, monkeypatch):
    folder = tmp_path / "Jörg's 100% {tmp}, [1]"
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    with Server(brief=True) as server, Connection(server.access, writer=True) as writer:
        assert server.access.folder.parent == folder
        with segment(writer, [b"<a/>"]) as name:
            assert writer.query(".", database=name) == "<a/>"


def test_a_port_that_is_taken_meanwhile_is_given_up(monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as rival:
        taken = rival.getsockname()[1]
        ports = iter([taken, jvm._free_port()])
        monkeypatch.setattr(jvm, "_free_port", lambda: next(ports))
        with Server(brief=True) as server:
            assert server.access.port != taken
            assert ask(server, "1") == "1"


def test_two_servers_share_nothing_and_outlive_the_thread_that_started_them(running, writer):
    with ThreadPoolExecutor() as pool:
        other = pool.submit(Server(brief=True).start).result()
    with other, segment(writer, [b"<a/>"]):
        assert ask(other, "db:list()") == ""
        assert other.access.writer_password != running.access.writer_password


def test_a_restart_ends_a_runaway_regular_expression():
    with Server(brief=True) as server:
        before = server.access
        with (
            Connection(before, writer=True) as writer,
            Connection(before, timeout=1) as reader,
            pytest.raises(BaseXLostError, match="did not answer"),
            segment(writer, [b"<p>" + b"a" * 60 + b"!</p>"]) as name,
        ):
            reader.query(RUNAWAY, database=name)
        server.restart()
        assert ask(server, "1") == "1"
        assert not before.folder.exists()


@posix_only
def test_the_death_of_the_server_is_an_error_and_not_a_hang():
    with Server(brief=True) as server, Connection(server.access) as connection, ThreadPoolExecutor() as pool:
        answer = pool.submit(connection.query, "prof:sleep(600000)")
        os.kill(server.pid, signal.SIGTERM)
        with pytest.raises(BaseXLostError, match="stopped"):
            answer.result()
        assert ask(server.restart(), "1") == "1"


def test_a_java_that_does_not_start_is_explained(monkeypatch):
    monkeypatch.setattr(jvm, "server_flags", lambda *_: ["-XX:+NoSuchFlag"])
    with pytest.raises(SetupError, match=r"(?s)NoSuchFlag.*webgenre doctor"), Server() as server:
        _ = server.access


@posix_only
def test_killing_python_ends_a_busy_server_although_a_forked_worker_lives():
    script = f"""
try:
    Connection(server.access, timeout=1).query("('{"a" * 60}!') ! {RUNAWAY}")
except Exception:
    pass
if os.fork():
    print(server.pid, server.access.folder)
sys.stdin.read()
os._exit(0)
"""
    with owner(script) as process:
        pid, folder = process.stdout.readline().strip().split(" ", 1)
        assert is_alive(int(pid))
        process.kill()
        assert eventually(lambda: not is_alive(int(pid)))
        assert not Path(folder).exists()


@posix_only
def test_killing_python_while_java_starts_leaves_no_server():
    with owner("print(server.pid)\nos.kill(os.getpid(), 9)") as process:
        pid = int(process.stdout.readline())
    assert eventually(lambda: not is_alive(pid))


@posix_only
def test_ctrl_c_and_the_exit_of_a_worker_leave_the_server_to_its_owner():
    script = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
access = server.access
if not os.fork():
    sys.exit()
os.wait()
try:
    print("ready")
    time.sleep(600)
except KeyboardInterrupt:
    print(Connection(access).query("'alive'"), server.pid)
"""
    with owner(script) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        answer, pid = process.stdout.readline().split()
    assert answer == "alive"
    assert not is_alive(int(pid))


def test_the_first_run_prepares_a_faster_start_whose_damage_does_no_harm(tmp_path, monkeypatch):
    monkeypatch.setenv("WEBGENRE_BASEX_JAR", str(find_jar().path))
    monkeypatch.setenv("WEBGENRE_CACHE", str(tmp_path))

    def shares(server):
        assert ask(server, "1") == "1"
        return str(tmp_path / "classes-") in Path(f"/proc/{server.pid}/maps").read_text()

    with Server(brief=True) as server, Connection(server.access, writer=True) as writer, segment(writer, [b"<a/>"]):
        assert not shares(server)
    [archive] = tmp_path.iterdir()
    with Server(brief=True) as server:
        assert shares(server)
    whole = archive.read_bytes()
    archive.unlink()
    archive.write_bytes(whole[:100_000].ljust(len(whole), b"x"))
    with Server(brief=True) as server:
        assert not shares(server)


def test_garbage_is_collected_and_a_dead_server_is_no_error_then():
    with Server(brief=True) as server:
        with Connection(server.access) as connection:
            assert connection.query("prof:gc()") == ""
        os.kill(server.pid, signal.SIGKILL)
        assert server.collect_garbage() is None
