# Everything at once. Copy it, and name your own image.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lanesim
resources:
  - ../../base
  - namespace.yaml
components:
  - ../../components/catalogs
  - ../../components/monitoring
  - ../../components/mutual-tls
images:
  - name: lanesim
    newName: registry.example.com/lanesim
    newTag: v1
