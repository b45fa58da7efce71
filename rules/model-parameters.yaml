title: Another model, or other parameters, at the same endpoint
each: change
when: >-
  (change.kind == "model-changed" && change.sameEndpoint) ||
  (change.kind == "field-changed" && change.subject.startsWith("ModelConfig/") &&
  change.item.matches("^spec[.](model$|(openAI|anthropic|azureOpenAI|ollama|gemini|geminiVertexAI|anthropicVertexAI|bedrock|sapAICore|foundry)[.])") &&
  !change.item.matches("guardrail|tokenExchange|endpointFrom|organization"))
risk: low
