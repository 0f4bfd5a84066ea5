# Pods on several nodes share each of these, so the storage class must offer
# ReadWriteMany, as NFS does. The user 65532 must be able to read the ghosts and
# to write the reports; chown-job.yaml sees to the second.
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
