apiVersion: apps/v1
kind: Deployment
metadata:
  name: lanesim-reports
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: lanesim
      app.kubernetes.io/component: reports
  template:
    metadata:
      labels:
        app.kubernetes.io/name: lanesim
        app.kubernetes.io/component: reports
        app.kubernetes.io/instance: lanesim-reports
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: web
          image: nginxinc/nginx-unprivileged:stable
          command: [sh, /scripts/web.sh]
          ports:
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9464}
          readinessProbe:
            httpGet: {path: /healthz, port: http}
          resources:
            requests: {cpu: 20m, memory: 64Mi}
            limits: {memory: 256Mi}
          volumeMounts:
            - {name: scripts, mountPath: /scripts, readOnly: true}
            - {name: config, mountPath: /etc/nginx/conf.d}
            - {name: reports, mountPath: /reports, readOnly: true}
            - {name: tmp, mountPath: /tmp}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
      volumes:
        - name: scripts
          configMap: {name: lanesim-nightly}
        - name: config
          emptyDir: {}
        - name: reports
          persistentVolumeClaim: {claimName: lanesim-reports}
        - name: tmp
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: lanesim-reports
spec:
  selector:
    app.kubernetes.io/name: lanesim
    app.kubernetes.io/component: reports
  ports:
    - {name: http, port: 80, targetPort: http}
