"""Decodes the standard rich status of a failed call, as a client's library does."""

import dataclasses
from typing import Any

from google.protobuf import (
    any_pb2,
    descriptor_pb2,
    descriptor_pool,
    duration_pb2,
    json_format,
    message_factory,
)

# The fields of googleapis' google/rpc messages, in the order of their numbers.
# A type that ends in * is repeated.
_MESSAGES = {
    "Status": {"code": "int32", "message": "string", "details": ".google.protobuf.Any*"},
    "ErrorInfo": {"reason": "string", "domain": "string", "metadata": ".google.rpc.Entry*"},
    "Entry": {"key": "string", "value": "string"},
    "BadRequest": {"field_violations": ".google.rpc.FieldViolation*"},
    "FieldViolation": {"field": "string", "description": "string"},
    "RetryInfo": {"retry_delay": ".google.protobuf.Duration"},
}


def _build_pool() -> Any:
    pool = descriptor_pool.DescriptorPool()
    file = descriptor_pb2.FileDescriptorProto(name="rpc", package="google.rpc", syntax="proto3")
    for module in any_pb2, duration_pb2:
        pool.AddSerializedFile(module.DESCRIPTOR.serialized_pb)
        file.dependency.append(module.DESCRIPTOR.name)
    for message_name, fields in _MESSAGES.items():
        message = file.message_type.add(name=message_name)
        for number, (name, kind) in enumerate(fields.items(), 1):
            field = message.field.add(name=name, number=number)
            field.label = field.LABEL_REPEATED if kind.endswith("*") else field.LABEL_OPTIONAL
            if kind.startswith("."):
                field.type, field.type_name = field.TYPE_MESSAGE, kind.rstrip("*")
            else:
                field.type = field.Type.Value(f"TYPE_{kind.upper()}")
    pool.Add(file)
    return pool


_POOL = _build_pool()
_FACTORY = message_factory.MessageFactory(_POOL)


def _parse(name: str, encoded: bytes) -> Any:
    return _FACTORY.GetPrototype(_POOL.FindMessageTypeByName(name)).FromString(encoded)


@dataclasses.dataclass
class RichStatus:
    code: int
    message: str
    # Each detail as proto3 JSON, by the name of its type, such as "ErrorInfo".
    details: dict[str, Any]

    @property
    def metadata(self) -> dict[str, str]:
        entries = self.details["ErrorInfo"].get("metadata", [])
        return {entry["key"]: entry["value"] for entry in entries}


def of(error: Any) -> RichStatus:
    encoded = dict(error.trailing_metadata())["grpc-status-details-bin"]
    status = _parse("google.rpc.Status", encoded)
    details = {}
    for detail in status.details:
        name = detail.type_url.removeprefix("type.googleapis.com/")
        details[name.removeprefix("google.rpc.")] = json_format.MessageToDict(
            _parse(name, detail.value), preserving_proto_field_name=True
        )
    return RichStatus(status.code, status.message, details)
