"""Renders what k8s/ offers: the base, the base with each component, and each overlay."""

import functools
import os
import tempfile
from pathlib import Path

import yaml

from tests.k8s import programs

K8S = Path("k8s").resolve()
PRODUCTION = "overlays/production"
NIGHTLY = "nightly"
VARIANTS = [
    "base",
    *sorted(str(p.parent.relative_to(K8S)) for p in K8S.glob("*/*/kustomization.yaml")),
]


@functools.cache
def render(variant):
    if not variant.startswith("components/"):
        return list(yaml.safe_load_all(programs.run("kubectl", "kustomize", K8S / variant)))
    with tempfile.TemporaryDirectory() as folder:
        k8s = os.path.relpath(K8S, Path(folder).resolve())
        overlay = {"resources": [f"{k8s}/base"], "components": [f"{k8s}/{variant}"]}
        Path(folder, "kustomization.yaml").write_text(yaml.safe_dump(overlay))
        return list(yaml.safe_load_all(programs.run("kubectl", "kustomize", folder)))


def find_all(variant, kind):
    return [each for each in render(variant) if each["kind"] == kind]


def find(variant, kind):
    (only,) = find_all(variant, kind)
    return only


def pod_template(variant):
    return find(variant, "Deployment")["spec"]["template"]


def chown_job():
    return yaml.safe_load((K8S / NIGHTLY / "chown-job.yaml").read_text())
