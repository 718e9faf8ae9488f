#!/usr/bin/env bash
# Times `trueform check` beside other checkers. It needs hyperfine, taskset, node with `ajv` on
# NODE_PATH, and on PATH: trueform, sourcemeta's `jsonschema`, and jsonschema-cli.
set -euo pipefail
ajv="node $(realpath "$(dirname "$0")")/ajv.js"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

mkdir small
trueform schema strand >strand.json
trueform sample strand -n 277000 >large.jsonl
head -n 5000 large.jsonl | split -l 1 -d -a 4 --additional-suffix=.json - small/

# compare PATH [ANOTHER COMMAND]...
compare() {
  local path=$1
  shift
  hyperfine --shell=none --warmup 1 --min-runs 5 --max-runs 100 --style none --export-markdown table \
    "trueform check --schema-only $path" "trueform check $path" \
    "taskset -c 0 trueform check --schema-only $path" "taskset -c 0 trueform check $path" \
    "jsonschema validate --fast strand.json $path" "$ajv strand.json $path" "$@"
  sed -E 's/( -i [^ ]+){2,}/ -i .../' table
}

# jsonschema-cli reads no JSON Lines.
compare large.jsonl
compare small "jsonschema-cli validate strand.json $(printf -- '-i %s ' small/*)"
compare small/0000.json "jsonschema-cli validate strand.json -i small/0000.json"

# Records that never close, and ten times as many. Both runs exit with 1.
for lines in 40000 400000; do
  seq $lines | sed 's/.*/{"id":"a","labels":[/' >open-$lines.json
done
hyperfine --shell=none --ignore-failure --warmup 1 --style none --export-markdown table \
  "trueform check --as strand open-"{40000,400000}.json
cat table
