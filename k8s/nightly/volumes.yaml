# Pods on several nodes share each of these, so the storage class must offer
# ReadWriteMany, as NFS does.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: lanesim-ghosts
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: lanesim-reports
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 10Gi}
