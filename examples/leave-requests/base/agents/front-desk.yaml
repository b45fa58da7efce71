apiVersion: kagent.dev/v1alpha2
kind: Agent
metadata:
  name: front-desk
  namespace: agents
spec:
  description: Routes employees' questions
  type: Declarative
  declarative:
    runtime: go
    modelConfig: chat
    systemMessage: Pass each question to the agent that can answer it.
    tools:
      - type: Agent
        agent:
          name: hr-helper
