title: An Argo CD sync wave is on the pod template
each: agent
severity: warning
