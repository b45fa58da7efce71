apiVersion: v2
name: kagent-review
description: A GitHub App that reviews pull requests of kagent manifests.
type: application
version: 0.1.0
appVersion: 0.1.0
