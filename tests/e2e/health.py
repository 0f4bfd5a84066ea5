"""gRPC's standard health service, as a probe or a balancer calls it."""

from typing import Any

import grpc
import health_pb2

from tests.e2e.harness import TIMEOUT_SECONDS

SERVICE = "lanesim.v1.BattleService"
SERVING = health_pb2.HealthCheckResponse.SERVING
NOT_SERVING = health_pb2.HealthCheckResponse.NOT_SERVING


def _call(kind: Any, method: str, service: str) -> Any:
    return kind(
        f"/grpc.health.v1.Health/{method}",
        health_pb2.HealthCheckRequest.SerializeToString,
        health_pb2.HealthCheckResponse.FromString,
    )(health_pb2.HealthCheckRequest(service=service), timeout=TIMEOUT_SECONDS)


def check(channel: grpc.Channel, service: str = "") -> Any:
    return _call(channel.unary_unary, "Check", service).status


def watch(channel: grpc.Channel, service: str = SERVICE) -> Any:
    return _call(channel.unary_stream, "Watch", service)
