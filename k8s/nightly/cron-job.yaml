apiVersion: batch/v1
kind: CronJob
metadata:
  name: lanesim-nightly
spec:
  schedule: "0 3 * * *"
  timeZone: Asia/Seoul
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 10800
  jobTemplate:
    spec:
      completionMode: Indexed
      # The same as SHARDS below.
      completions: 4
      parallelism: 4
      backoffLimit: 12
      # shard.sh exits with 78 if it may not use a volume, which no retry mends.
      podFailurePolicy:
        rules:
          - action: FailJob
            onExitCodes: {operator: In, values: [78]}
      # The last shard waits for the others, so this is what ends a lost night.
      activeDeadlineSeconds: 14400
      template:
        metadata:
          labels:
            app.kubernetes.io/name: lanesim
            app.kubernetes.io/component: nightly
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            runAsGroup: 65532
            # Kubernetes applies this to a ReadWriteMany volume only if its driver
            # asks for it. For the other drivers, there is chown-job.yaml.
            fsGroup: 65532
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: shard
              image: lanesim
              command: [bash, /scripts/shard.sh]
              # For `lanesim meta`. If you add --server, the shards call it as one
              # caller, in the background.
              args: [--budget=100000000, --threads=2, --lang=en, --caller=nightly]
              env:
                - {name: SHARDS, value: "4"}
                - {name: GHOSTS, value: /ghosts/ghosts.jsonl}
                # The report uses this log of real matches if the file exists.
                - {name: MATCHES, value: /ghosts/matches.jsonl}
                # For `lanesim exploits`, which an empty value switches off.
                - {name: EXPLOITS_FLAGS, value: "--budget=5000000 --threads=2"}
                # The report goes without a search that takes longer.
                - {name: EXPLOITS_SECONDS, value: "1800"}
                - {name: REPORTS, value: /reports}
                - {name: KEEP_REPORTS, value: "60"}
                # A Job's name can be used again, but its uid cannot.
                - name: JOB_UID
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.labels['batch.kubernetes.io/controller-uid']
                # For a catalog of your own, mount it and set CATALOG to its path.
              terminationMessagePolicy: FallbackToLogsOnError
              resources:
                requests: {cpu: "2", memory: 2Gi}
                limits: {memory: 2Gi}
              volumeMounts:
                - {name: scripts, mountPath: /scripts, readOnly: true}
                - {name: ghosts, mountPath: /ghosts, readOnly: true}
                - {name: reports, mountPath: /reports}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
          volumes:
            - name: scripts
              configMap: {name: lanesim-nightly}
            - name: ghosts
              persistentVolumeClaim: {claimName: lanesim-ghosts}
            - name: reports
              persistentVolumeClaim: {claimName: lanesim-reports}
