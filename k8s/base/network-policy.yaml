# The health port needs no rule, since a pod's own node may always reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: lanesim
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: lanesim
      app.kubernetes.io/component: server
  # No egress rule follows: a server calls nobody.
  policyTypes: [Ingress, Egress]
  ingress:
    # Labelled pods of this namespace, and all pods of a labelled namespace.
    - from:
        - podSelector:
            matchLabels:
              lanesim-client: "true"
        - namespaceSelector:
            matchLabels:
              lanesim-client: "true"
      ports:
        - port: grpc
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
      ports:
        - port: metrics
