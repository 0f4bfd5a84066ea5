"""Runs the checking programs, apart from the user's own settings."""

import contextlib
import http.client
import os
import socket
import subprocess
import tempfile

from tests.e2e import harness

# No proxy, and no kubeconfig but one that an argument names.
ENVIRONMENT = {"KUBECONFIG": os.devnull, "PATH": f"{os.environ['CHECKERS']}:/usr/bin"}


class Failure(AssertionError):
    """A program ended with an error. The message is its output."""


def run(program, *args, stdin="", cwd=None):
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [program, *args],
            input=stdin,
            cwd=cwd,
            env={**ENVIRONMENT, "HOME": home},
            capture_output=True,
            text=True,
            timeout=harness.TIMEOUT_SECONDS,
        )
    if done.returncode != 0:
        raise Failure(done.stdout + done.stderr)
    return done.stdout


@contextlib.contextmanager
def daemon(command, log, ready):
    """Runs `command` for the length of the block, which starts once `ready()` holds."""
    with open(log, "w") as output:
        process = subprocess.Popen(command, env=ENVIRONMENT, stdout=output, stderr=output)
    try:
        harness.wait_until(lambda: process.poll() is not None or ready())
        if process.poll() is not None:
            raise Failure(log.read_text())
        yield process
    finally:
        process.kill()
        process.wait()


def free_ports(count):
    """For the programs that cannot pick their own."""
    with contextlib.ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [each.getsockname()[1] for each in sockets]


def loopback_hosts():
    """IPv4's, and IPv6's if this machine has it."""
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return ["127.0.0.1"]
    return ["127.0.0.1", "[::1]"]


def http_get(address, path):
    """The status, the headers and the text."""
    connection = http.client.HTTPConnection(address, timeout=harness.TIMEOUT_SECONDS)
    with contextlib.closing(connection):
        connection.request("GET", path)
        answer = connection.getresponse()
        return answer.status, answer.headers, answer.read().decode()


def make_certificate(folder, name):
    """A self-signed certificate for loopback, and its key."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    subprocess.run(
        ["openssl", "req", "-x509", "-nodes", "-days", "30"]
        + ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
        + ["-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"]
        + ["-out", certificate, "-keyout", key],
        capture_output=True,
        check=True,
    )
    return certificate, key
