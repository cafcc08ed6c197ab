#!/bin/sh
# An agent that costs next to nothing, so that what is measured is Slipway. It waits as many seconds as it is told,
# and each change writes a source file and a memory file of its own.
set -e
[ "$1" = 0 ] || sleep "$1"
change=${SLIPWAY_CHANGE_DIR##*/}
answer='{"status": "done", "summary": "There is one more greeting."}'

plan() {
  printf '%s\n' '# Plan: A greeting' '' '## Requirements' '' '#### R1: Greeting' '' 'There MUST be a greeting.' '' \
    '## Tasks' '' "- [$1] T001 Write the greeting <!-- R1 -->" '' \
    '## Acceptance' '' '- [ ] A-001 R1: There is a greeting' >"$SLIPWAY_CHANGE_DIR/plan.md"
}

echo "Doing $SLIPWAY_JOB"
case $SLIPWAY_JOB in
  intake)
    printf '%s\n' '# Intake: A greeting' '' '## Why' '' 'There are too few.' '' '## Assumptions' '' \
      '| # | Grade | Decision | Rationale | Scores |' '|---|---|---|---|---|' \
      '| 1 | Certain | Say hello | Polite | S:90 R:90 A:90 D:90 |' >"$SLIPWAY_CHANGE_DIR/intake.md"
    ;;
  plan) plan ' ' ;;
  apply)
    echo "module.exports = 'hello'" >"src/$change.js"
    plan x
    ;;
  review)
    answer='{"findings": [], "cleared": [{"path": "src/'$change'.js", "hunk": 0, "reason": "Read it"}],
      "acceptance": [{"id": "A-001", "met": true, "evidence": "Saw it"}]}'
    ;;
  hydrate)
    mkdir -p docs/memory/greetings
    printf '%s\n' --- 'type: memory' 'description: A greeting' --- '# Hello' >"docs/memory/greetings/$change.md"
    ;;
  *) exit 1 ;;
esac
echo "$answer" >"$SLIPWAY_RESULT"
