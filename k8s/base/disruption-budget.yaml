apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lanesim
spec:
  maxUnavailable: 1
  # A pod that cannot start must not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: lanesim
      app.kubernetes.io/component: server
