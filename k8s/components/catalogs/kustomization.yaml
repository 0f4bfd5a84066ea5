# Catalogs from the ConfigMap `lanesim-catalogs`, which is published apart from
# the servers. They reload it in place, so its name must carry no hash, and its
# mount no subPath, which the kubelet never updates.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, name: lanesim}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --catalog-dir=/etc/lanesim/catalogs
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
                  - {name: catalogs, mountPath: /etc/lanesim/catalogs, readOnly: true}
            volumes:
              - name: catalogs
                configMap:
                  name: lanesim-catalogs
