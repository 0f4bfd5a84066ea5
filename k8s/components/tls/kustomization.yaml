# TLS on the gRPC port, from the Secret `lanesim-tls`. A renewal needs no restart.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, name: lanesim}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --tls-cert=/etc/lanesim/tls/tls.crt
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --tls-key=/etc/lanesim/tls/tls.key
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: lanesim
      spec:
        template:
          spec:
            containers:
              - name: server
                volumeMounts:
                  - {name: tls, mountPath: /etc/lanesim/tls, readOnly: true}
            volumes:
              - name: tls
                secret:
                  secretName: lanesim-tls
                  defaultMode: 288 # 0440
