approvals:
  critical: { count: 2, from: ["@acme/security"] }
rules:
  ungated-exec-tool: error
allow: [external]
owners:
  "RemoteMCPServer/payments/*": ["@acme/finance"]
together:
  - [acme/platform, "acme/team-*"]
repositories:
  - { match: "acme/sandbox-*", approvals: { high: { count: 0 } } }
