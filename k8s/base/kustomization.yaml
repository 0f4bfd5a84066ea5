# Plaintext servers with the built-in catalog. ../components adds the rest.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - autoscaler.yaml
  - deployment.yaml
  - disruption-budget.yaml
  - network-policy.yaml
  - services.yaml
# Selectors are written out, each with `component: server`, so that they leave
# out any other pod that runs this image, such as a Job's.
labels:
  - pairs:
      app.kubernetes.io/name: lanesim
    includeSelectors: false
