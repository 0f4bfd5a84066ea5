# Gives the reports' volume to the user of the nightly Job, where the storage
# driver ignores fsGroup. It runs once and as root, which the restricted profile
# forbids, so kustomization.yaml leaves it out. docs/kubernetes.md has the steps.
apiVersion: batch/v1
kind: Job
metadata:
  name: lanesim-reports-chown
spec:
  backoffLimit: 0
  ttlSecondsAfterFinished: 600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsUser: 0
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: chown
          image: debian:12-slim
          command: [chown, "65532:65532", /reports]
          resources:
            requests: {cpu: 20m, memory: 32Mi}
            limits: {memory: 32Mi}
          volumeMounts:
            - {name: reports, mountPath: /reports}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
              add: [CHOWN]
      volumes:
        - name: reports
          persistentVolumeClaim: {claimName: lanesim-reports}
