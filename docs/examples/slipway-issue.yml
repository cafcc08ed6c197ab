# Copy this to .github/workflows/. A label on an issue then starts it:
#
#   slipway-plan     writes the plan, has it reviewed, and stops
#   slipway          goes on to a pull request, and stops at any Acceptance command that is not in slipway.verify
#   slipway-trusted  the same, and runs the plan's Acceptance commands unasked
#
# It needs these:
#
#   secret SLIPWAY_TOKEN       a machine user's token, for this repository alone; GITHUB_TOKEN is refused
#   secret ANTHROPIC_API_KEY   the agent's key
#   variable SLIPWAY_LOGIN     the machine user's login
#   variable SLIPWAY_PACKAGE   a tarball's address or a git URL, to install Slipway from
#
# When a run needs a person, answer in a comment or edit the plan, and set the label again. To give a yes, assign the
# issue to yourself and run it on your own machine. An issue's author can edit it until the job reads it.
name: Slipway

on:
  issues:
    types: [labeled]

# Only the checkout uses GITHUB_TOKEN. Every write is the machine user's.
permissions:
  contents: read

jobs:
  issue:
    if: contains(fromJSON('["slipway-plan", "slipway", "slipway-trusted"]'), github.event.label.name)
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    # On the job, so that the labels which Slipway itself sets cannot push a waiting run out of the queue.
    concurrency:
      group: slipway-issue-${{ github.event.issue.number }}
      cancel-in-progress: false
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Install Slipway and an agent
        env:
          SLIPWAY_PACKAGE: ${{ vars.SLIPWAY_PACKAGE }}
        run: npm install --global --install-links "${SLIPWAY_PACKAGE:?Set the variable SLIPWAY_PACKAGE}" @anthropic-ai/claude-code

      - name: Tell git who commits and pushes
        env:
          LOGIN: ${{ vars.SLIPWAY_LOGIN }}
        run: |
          git config user.name "${LOGIN:?Set the variable SLIPWAY_LOGIN}"
          git config user.email "$LOGIN@users.noreply.github.com"
          # The token stays in the environment, which Slipway does not hand to its agents, and is never on disk.
          git config "credential.$GITHUB_SERVER_URL.helper" "!f() { echo username=x-access-token; echo password=\$GH_TOKEN; }; f"

      - name: Run Slipway
        env:
          GH_TOKEN: ${{ secrets.SLIPWAY_TOKEN }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          ISSUE: ${{ github.event.issue.number }}
          LABEL: ${{ github.event.label.name }}
        run: |
          case "${LABEL,,}" in
            slipway) flags=(--implement) ;;
            slipway-trusted) flags=(--implement --trust-acceptance) ;;
            *) flags=(--plan-only) ;;
          esac

          # The log quotes agents, and the runner must not take a line of theirs for a command.
          pause=$(node -p 'crypto.randomUUID()')
          echo "::stop-commands::$pause"
          status=0
          { slipway run --issue "$ISSUE" --trust "${flags[@]}" >"$RUNNER_TEMP/ending"; } 2>&1 || status=$?
          cat "$RUNNER_TEMP/ending"
          echo "::$pause::"

          case $status in
            0) outcome='is done' ;;
            3) outcome='needs a person' ;;
            *) outcome='has failed' ;;
          esac
          { printf '### Issue %s %s\n\n' "$ISSUE" "$outcome"; sed 's/^/    /' "$RUNNER_TEMP/ending"; } >>"$GITHUB_STEP_SUMMARY"
          if [ $status = 3 ]; then
            echo "::warning title=Needs a person::The summary says what issue $ISSUE waits for. See to it, then set the label again."
            exit 0
          fi
          exit $status
