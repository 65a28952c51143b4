"""Answers route rows with Valhalla's default costings, for bench/routes.ts.

Usage: python routes_valhalla.py MAP.osm.pbf < rows.json > answers.json
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import valhalla  # type: ignore[import-not-found, import-untyped, unused-ignore]

COSTINGS = {"walk": "pedestrian", "bike": "bicycle", "car": "auto"}


def build_tiles(map_path: str, folder: Path) -> tuple[Path, float]:
    """Returns the configuration file and the CPU seconds that building took."""
    config = valhalla.get_config(tile_extract="", tile_dir=folder)
    config["mjolnir"]["concurrency"] = 1
    config_path = folder / "valhalla.json"
    config_path.write_text(json.dumps(config))
    builder = valhalla.PYVALHALLA_DIR / "bin" / "valhalla_build_tiles"
    subprocess.run(
        [builder, "-c", config_path, map_path], check=True, capture_output=True
    )
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return config_path, usage.ru_utime + usage.ru_stime


def answer(actor: valhalla.Actor, row: dict[str, Any]) -> dict[str, float]:
    """Has no length or time where Valhalla finds no route."""
    locations = [{"lat": lat, "lon": lng} for lat, lng in (row["from"], row["to"])]
    request = json.dumps({"locations": locations, "costing": COSTINGS[row["mode"]]})
    started = time.process_time()
    try:
        reply = actor.route(request)
    except RuntimeError:
        return {"cpuMs": (time.process_time() - started) * 1000}
    cpu_ms = (time.process_time() - started) * 1000
    summary = json.loads(str(reply))["trip"]["summary"]
    meters, seconds = round(summary["length"] * 1000), round(summary["time"])
    return {"meters": meters, "seconds": seconds, "cpuMs": cpu_ms}


def main() -> None:
    rows = json.load(sys.stdin)
    with tempfile.TemporaryDirectory() as folder:
        config_path, build_seconds = build_tiles(sys.argv[1], Path(folder))
        actor = valhalla.Actor(config_path)
        answers = [answer(actor, row) for row in rows]
    print(json.dumps({"buildCpuMs": build_seconds * 1000, "answers": answers}))


if __name__ == "__main__":
    main()
