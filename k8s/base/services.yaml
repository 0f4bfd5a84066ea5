# One address, which ties each connection to one pod. For tools and light use.
apiVersion: v1
kind: Service
metadata:
  name: lanesim
spec:
  selector:
    app.kubernetes.io/name: lanesim
    app.kubernetes.io/component: server
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
---
# Every ready pod's address, for clients that balance their own calls.
apiVersion: v1
kind: Service
metadata:
  name: lanesim-headless
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: lanesim
    app.kubernetes.io/component: server
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
