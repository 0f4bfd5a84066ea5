"""Makes one gRPC call frame by frame, to see and to choose the bytes on the wire."""

import dataclasses
import socket
import struct

from tests.e2e.harness import TIMEOUT_SECONDS

_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
_DATA, _HEADERS, _SETTINGS, _WINDOW_UPDATE = 0, 1, 4, 8
_END_STREAM, _END_HEADERS = 1, 4
_WINDOW = 1 << 30


@dataclasses.dataclass
class Answer:
    # Each message, and whether it is marked as compressed.
    messages: list[tuple[bool, bytes]]
    # The encoded headers, if any came, and the trailers. The server writes most
    # text values in them as they are.
    header_blocks: list[bytes]


def _frame(kind: int, flags: int, stream: int, payload: bytes) -> bytes:
    return len(payload).to_bytes(3, "big") + struct.pack(">BBI", kind, flags, stream) + payload


def _opening(path: str, headers: dict[str, str], compressed: bool, size: int) -> bytes:
    """Returns the frames of a call up to the five bytes that announce its request."""
    fields = {":method": "POST", ":scheme": "http", ":path": path, ":authority": "test"}
    fields |= {"te": "trailers", "content-type": "application/grpc", **headers}
    block = b"".join(
        bytes([0, len(name), *name.encode(), len(value), *value.encode()])
        for name, value in fields.items()
    )
    frames = [
        _frame(_SETTINGS, 0, 0, struct.pack(">HI", 4, _WINDOW)),
        _frame(_WINDOW_UPDATE, 0, 0, struct.pack(">I", _WINDOW)),
        _frame(_HEADERS, _END_HEADERS, 1, block),
        _frame(_DATA, 0, 1, struct.pack(">BI", compressed, size)),
    ]
    return _PREFACE + b"".join(frames)


def _connect(address: str) -> socket.socket:
    host, port = address.rsplit(":", 1)
    return socket.create_connection((host, int(port)), TIMEOUT_SECONDS)


def begin_upload(address: str, path: str, size: int) -> socket.socket:
    """Returns a connection that has announced a request of `size` bytes, and sent none."""
    connection = _connect(address)
    connection.sendall(_opening(path, {}, False, size))
    return connection


def call(
    address: str, path: str, message: bytes, headers: dict[str, str], compressed: bool = False
) -> Answer:
    """`message` must be under 65,000 bytes, and each header under 127."""
    pieces = (message[at : at + 16_384] for at in range(0, len(message), 16_384))
    request = _opening(path, headers, compressed, len(message))
    request += b"".join(_frame(_DATA, 0, 1, piece) for piece in pieces)
    answer = Answer([], [])
    data = b""
    with _connect(address) as connection:
        connection.sendall(request + _frame(_DATA, _END_STREAM, 1, b""))
        with connection.makefile("rb") as frames:
            kind = flags = 0
            while kind != _HEADERS or not flags & _END_STREAM:
                length, kind, flags, _ = struct.unpack(">3sBBI", frames.read(9))
                payload = frames.read(int.from_bytes(length, "big"))
                if kind == _DATA:
                    data += payload
                elif kind == _HEADERS:
                    answer.header_blocks.append(payload)
    while data:
        flag, size = struct.unpack_from(">BI", data)
        answer.messages.append((flag == 1, data[5 : 5 + size]))
        data = data[5 + size :]
    return answer
