#!/usr/bin/env bash
# `graft nodes` with a game's types. tests/docs checks the built-ins' entries, in docs/nodes.md.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

cat >game.json <<'JSON'
{ "types": [ { "name": "stance" } ],
  "nodes": [
    { "name": "Log", "kind": "condition", "any_params": true },
    { "name": "<b>*走*", "kind": "service", "description": "  1. a_b _c_ [d](e) &amp; `f`\n# g\u001b", "params": [
      { "name": "speed", "type": "float", "default": 4.5, "min": 0, "max": 9, "description": "Metres a second." },
      { "name": "pose", "type": "stance", "literal_only": true },
      { "name": "found", "type": "entity", "output": true, "optional": true } ] } ] }
JSON
"$graft" nodes --nodes game.json >reference

diff - <(sed -n '/^### .*走/,/found/p' reference) <<'TEXT'
### \<b>\*走\* (the game's)

1\. a_b \_c\_ \[d](e) \&amp; \`f\` \# g\\x1b

- **speed** (float, at least 0, at most 9; default 4.5): Metres a second.
- **pose** (literal stance; required)
- **found** (output to an entity key; optional)
TEXT

# The game's type hides the built-in, and stands under its own kind.
diff - <(grep -E '^(## (Conditions|Actions)|### Log|- It takes)' reference) <<'TEXT'
## Conditions
### Log (the game's)
- It takes params that are not listed, too.
## Actions
TEXT

exits 1 nodes --nodes absent.json
equals stdout ''
matches stderr 'absent.json.*no such file'

((failures == 0))
