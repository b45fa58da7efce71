title: A chain of sub-agents is too deep
each: agent
severity: error
why: kagent 0.x accepts ten links below an agent, and 1.0 only one.
fix: Shorten the chain.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/core/internal/controller
examples:
  - matches: true
    manifests: |
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a0}, spec: {declarative: {tools: [{type: Agent, agent: {name: a1}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a1}, spec: {declarative: {tools: [{type: Agent, agent: {name: a2}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a2}, spec: {declarative: {tools: [{type: Agent, agent: {name: a3}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a3}, spec: {declarative: {tools: [{type: Agent, agent: {name: a4}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a4}, spec: {declarative: {tools: [{type: Agent, agent: {name: a5}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a5}, spec: {declarative: {tools: [{type: Agent, agent: {name: a6}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a6}, spec: {declarative: {tools: [{type: Agent, agent: {name: a7}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a7}, spec: {declarative: {tools: [{type: Agent, agent: {name: a8}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a8}, spec: {declarative: {tools: [{type: Agent, agent: {name: a9}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a9}, spec: {declarative: {tools: [{type: Agent, agent: {name: a10}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a10}, spec: {declarative: {tools: [{type: Agent, agent: {name: a11}}]}}}
  - matches: false
    manifests: |
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a0}, spec: {declarative: {tools: [{type: Agent, agent: {name: a1}}]}}}
      ---
      {apiVersion: kagent.dev/v1alpha2, kind: Agent, metadata: {name: a1}, spec: {declarative: {tools: [{type: Agent, agent: {name: a2}}]}}}
