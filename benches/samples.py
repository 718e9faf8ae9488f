#!/usr/bin/env python3
"""Times `trueform sample` beside hypothesis-jsonschema, on a seeded sample of a directory's schemas.

    pip install hypothesis-jsonschema
    benches/samples.py target/release/trueform SCHEMA_DIRECTORY

Each tool runs in a process of its own for each schema, and the time is CPU time. trueform's includes
starting the process, loading the schema and printing. The peer's leaves out starting Python, the
imports and printing. A tool "samples" a schema if it finishes within the timeout and Python's
`jsonschema` accepts all its documents. Schemas that refer to other files are left out, as the peer
would download those.
"""

import argparse
import json
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

import jsonschema

# Hypothesis caches its Unicode tables here, and otherwise in the working directory.
STORAGE_DIRECTORY = Path(__file__).resolve().parent / "target" / "hypothesis"


def run_peer(path, count):
    """Prints the CPU time, and then the documents."""
    from hypothesis import HealthCheck, Phase, given, seed, settings
    from hypothesis_jsonschema import from_schema

    documents = []
    start = time.process_time()

    @seed(1)
    @settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(from_schema(json.loads(Path(path).read_bytes())))
    def collect_document(document):
        documents.append(document)

    collect_document()
    print(time.process_time() - start)
    print("\n".join(map(json.dumps, documents)))


def get_child_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_command(command, timeout):
    """Returns the lines of output and the CPU time, or None if the command fails or times out."""
    start = get_child_seconds()
    result = subprocess.run(
        command,
        capture_output=True,
        env={**os.environ, "HYPOTHESIS_STORAGE_DIRECTORY": str(STORAGE_DIRECTORY)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (timeout, timeout)),
    )
    if result.returncode != 0:
        return None
    return result.stdout.splitlines(), get_child_seconds() - start


def compute_rate(validator, lines, seconds):
    """Returns the documents and the bytes per second, or None unless all documents are valid."""
    try:
        documents = [json.loads(line) for line in lines]
        if not documents or not all(map(validator.is_valid, documents)):
            return None
    except re.error:
        # Python cannot read a pattern, so only the tool's own validation counts.
        pass
    size = sum(len(json.dumps(document, ensure_ascii=False)) for document in documents)
    return len(documents) / seconds, size / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("trueform")
    parser.add_argument("directory", type=Path)
    parser.add_argument("--schemas", type=int, default=40, help="how many schemas to take")
    parser.add_argument("--count", type=int, default=100, help="documents for each schema")
    parser.add_argument("--timeout", type=int, default=10, help="CPU seconds for each run")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    paths = sorted(args.directory.glob("*.json"))
    paths = [path for path in paths if not re.search(rb'"\$ref"\s*:\s*"[^#]', path.read_bytes())]
    paths = random.Random(args.seed).sample(paths, min(args.schemas, len(paths)))
    rates = []
    for path in paths:
        schema = json.loads(path.read_bytes())
        validator = jsonschema.validators.validator_for(schema)(schema)
        count = str(args.count)
        ours = run_command([args.trueform, "sample", "--schema", path, "-n", count], args.timeout)
        peer = run_command([sys.executable, __file__, "--peer", path, count], args.timeout)
        ours = ours and compute_rate(validator, *ours)
        peer = peer and compute_rate(validator, peer[0][1:], float(peer[0][0]))
        rates.append((ours, peer))
        columns = "".join(f"{rate[0]:12.0f}" if rate else f"{'-':>12}" for rate in (ours, peer))
        print(f"{path.name:50}{columns} documents/s", flush=True)

    for index, name in enumerate(["trueform", "hypothesis-jsonschema"]):
        print(f"{name} samples {sum(1 for pair in rates if pair[index])} of {len(paths)} schemas")
    for index, unit in enumerate(["documents", "bytes"]):
        ratios = [ours[index] / peer[index] for ours, peer in rates if ours and peer]
        print(
            f"{unit} per second, trueform to the peer, on the {len(ratios)} that both sample: "
            f"geometric mean {statistics.geometric_mean(ratios):.0f}, "
            f"median {statistics.median(ratios):.0f}, least {min(ratios):.0f}"
        )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--peer"]:
        run_peer(sys.argv[2], int(sys.argv[3]))
    else:
        main()
