# In place of ../tls. Callers must also show a certificate from an authority in
# the key `ca.crt` of the ConfigMap `lanesim-client-ca`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
components:
  - ../tls
patches:
  - target: {kind: Deployment, name: lanesim}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --tls-client-ca=/etc/lanesim/client-ca/ca.crt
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
                  - {name: client-ca, mountPath: /etc/lanesim/client-ca, readOnly: true}
            volumes:
              - name: client-ca
                configMap:
                  name: lanesim-client-ca
