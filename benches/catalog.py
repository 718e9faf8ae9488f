#!/usr/bin/env python3
"""Times `trueform check` on 1,000 files of ten schemas, beside ten runs of check-jsonschema.

    benches/catalog.py target/release/trueform check-jsonschema CATALOG_DIRECTORY

The directory has SchemaStore's `catalog.json`, its `schemas/`, and documents in `valid/SCHEMA/`.
trueform gets the whole catalog and a lock file, from a server on loopback that is stopped before
timing. The peer gets each schema as a local file, and the list of its files.
"""

import argparse
import functools
import http.server
import json
import os
import re
import subprocess
import tempfile
import threading
import time
from pathlib import Path

RUN_COUNT = 3
FILES_PER_SCHEMA = 100
STORE_URL = r"https://(www|json)\.schemastore\.org"
FILE_NAMES = {
    "cargo": "Cargo.toml",
    "dependabot-2.0": ".github/dependabot.yml",
    "github-action": "action.yml",
    "github-workflow": ".github/workflows/ci.yml",
    "pre-commit-config": ".pre-commit-config.yaml",
    "pre-commit-hooks": ".pre-commit-hooks.yaml",
    "ruff": "ruff.toml",
    "rustfmt": "rustfmt.toml",
    "tsconfig": "tsconfig.json",
    "tsoa": "tsoa.json",
}
# For the schemas that have no usable document in `valid/`.
OWN_DOCUMENTS = {
    "pre-commit-hooks": ["- id: lint\n  name: Lint\n  entry: lint\n  language: python\n  files: \\.py$\n"],
    "rustfmt": ['edition = "2021"\nmax_width = 100\nhard_tabs = false\n'],
}


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


def read_document(path: Path) -> str:
    """Returns the text without its schema declaration, so that the catalog decides."""
    if path.suffix != ".json":
        return re.sub(r"(?m)^#.*[$:]schema.*\n", "", path.read_text())
    value = json.loads(path.read_text())
    value.pop("$schema", None)
    return json.dumps(value, indent=2)


def write_schemas(corpus: Path, served: Path, server_url: str, local: Path) -> None:
    catalog = re.sub(STORE_URL, server_url, (corpus / "catalog.json").read_text())
    (served / "catalog.json").write_text(re.sub(r"https?://(?!127)", server_url + "/", catalog))
    for path in (corpus / "schemas").iterdir():
        (served / path.name).write_text(re.sub(STORE_URL, server_url, path.read_text()))
        text = re.sub(STORE_URL, local.as_uri(), path.read_text())
        (local / path.name).write_text(re.sub(r'("\$ref": "tsconfig)(?=[#"])', r"\1.json", text))


def write_documents(corpus: Path, project: Path, schema: str) -> list[str]:
    """Returns the paths of the files, relative to `project`."""
    documents = OWN_DOCUMENTS.get(schema) or list(map(read_document, sorted((corpus / "valid" / schema).iterdir())))
    paths = [f"p{index}/{FILE_NAMES[schema]}" for index in range(FILES_PER_SCHEMA)]
    for index, path in enumerate(paths):
        (project / path).parent.mkdir(parents=True, exist_ok=True)
        (project / path).write_text(documents[index % len(documents)])
    return paths


def time_command(arguments: list[str], project: Path, expected_summary: str = "") -> float:
    environment = {**os.environ, "TRUEFORM_CACHE_DIR": str(project.parent / "cache")}
    start = time.perf_counter()
    result = subprocess.run(arguments, cwd=project, env=environment, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if result.returncode != 0 or expected_summary not in result.stderr:
        raise SystemExit(f"{arguments[:3]} failed:\n{result.stdout}{result.stderr}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trueform", type=os.path.abspath)
    parser.add_argument("peer", help="the command check-jsonschema, on PATH or as an absolute path")
    parser.add_argument("corpus", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        served, local, project = (Path(temporary, name) for name in ("served", "local", "project"))
        for directory in (served, local, project):
            directory.mkdir()
        subprocess.run(["git", "init", "-q", project], check=True)
        files = {schema: write_documents(options.corpus, project, schema) for schema in FILE_NAMES}
        handler = functools.partial(QuietHandler, directory=served)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            server_url = f"http://127.0.0.1:{server.server_port}"
            write_schemas(options.corpus, served, server_url, local)
            time_command([options.trueform, "fetch", "--catalog", f"{server_url}/catalog.json"], project)
            server.shutdown()

        summary = f"in {FILES_PER_SCHEMA * len(files)} files: 0 errors"
        peer_runs = [[options.peer, "--schemafile", f"{local}/{name}.json", *paths] for name, paths in files.items()]
        own = min(time_command([options.trueform, "check"], project, summary) for _ in range(RUN_COUNT))
        peer = min(sum(time_command(run, project) for run in peer_runs) for _ in range(RUN_COUNT))
        print(f"trueform {own:.3f} s, check-jsonschema {peer:.3f} s, ratio {peer / own:.1f}")


if __name__ == "__main__":
    main()
