name: kagent-review
description: Reviews what a pull request lets kagent agents do, and posts a comment and a check
inputs:
  pull-request:
    description: The pull request's number
    default: ${{ github.event.pull_request.number || github.event.issue.number }}
  token:
    description: Needs contents read, and pull-requests and checks write
    default: ${{ github.token }}
  policy-repository:
    description: OWNER/NAME of the organisation's policy. The token must be able to read it, and the linked repositories
    default: ""
  post:
    description: With "false", only the job summary is written, and the job fails unless the review passes
    default: "true"
runs:
  using: composite
  steps:
    - name: Build
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --no-audit --no-fund
    # Inputs reach the script as variables, so that none can become a command.
    - name: Review
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        POLICY_REPOSITORY: ${{ inputs.policy-repository || env.POLICY_REPOSITORY }}
        NUMBER: ${{ inputs.pull-request }}
        POST: ${{ inputs.post }}
      run: |
        review() { node "$GITHUB_ACTION_PATH/dist/cli/main.js" pr "$GITHUB_REPOSITORY#$NUMBER" "$@"; }
        if [ "$POST" != true ]; then review; exit; fi
        # The check run carries the verdict. The job fails only when there is none.
        review --post || [ $? -ne 2 ]
