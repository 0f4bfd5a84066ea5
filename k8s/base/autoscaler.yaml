apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: lanesim
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: lanesim
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          # A full bulk pool uses 2 of the 3 cores requested. The target must be
          # well under that 67%, or a batch would never add a pod.
          averageUtilization: 50
  behavior:
    # Each pod that leaves breaks its streams, which their clients must resume.
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - type: Pods
          value: 1
          periodSeconds: 60
