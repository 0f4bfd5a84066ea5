apiVersion: apps/v1
kind: Deployment
metadata:
  name: lanesim
spec:
  # No `replicas`: each apply would undo the autoscaler's choice.
  selector:
    matchLabels:
      app.kubernetes.io/name: lanesim
      app.kubernetes.io/component: server
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: lanesim
        app.kubernetes.io/component: server
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The shutdown's delay and grace below, and 5 s to exit.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: lanesim
              app.kubernetes.io/component: server
      containers:
        - name: server
          image: lanesim
          args:
            - serve
            - --listen=0.0.0.0:50051
            - --health-listen=0.0.0.0:50052
            - --metrics-listen=0.0.0.0:9464
            # For each of the two pools. With no CPU limit, the default would be
            # the node's cores.
            - --threads=2
            - --max-memory-bytes=1073741824
            # Calls keep coming until the pod has left every Service's endpoints.
            - --shutdown-delay-ms=5000
            - --shutdown-grace-ms=20000
          ports:
            - name: grpc
              containerPort: 50051
            - name: health
              containerPort: 50052
            - name: metrics
              containerPort: 9464
          resources:
            requests:
              # A core for each bulk thread, and one for live calls and gRPC.
              cpu: "3"
              memory: 2Gi
            # No CPU limit. A batch would use up the quota, and the kernel would
            # then stop the live threads too, for the rest of its 100 ms period.
            limits:
              # --max-memory-bytes is an estimate, and leaves out gRPC's buffers.
              memory: 2Gi
          # The kubelet's gRPC probes take a port's number only, and speak no TLS.
          readinessProbe:
            grpc:
              port: 50052
              service: lanesim.v1.BattleService
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            grpc:
              port: 50052
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
