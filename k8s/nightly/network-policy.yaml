# nginx has no authentication, so only these may reach it. Its probe needs no
# rule, since a pod's own node may always reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: lanesim-reports
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: lanesim
      app.kubernetes.io/component: reports
  # No egress rule follows: nginx calls nobody.
  policyTypes: [Ingress, Egress]
  ingress:
    # Labelled pods of this namespace, and all pods of a labelled namespace,
    # such as that of your ingress controller.
    - from:
        - podSelector:
            matchLabels:
              lanesim-reports-client: "true"
        - namespaceSelector:
            matchLabels:
              lanesim-reports-client: "true"
      ports:
        - port: http
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
      ports:
        - port: metrics
