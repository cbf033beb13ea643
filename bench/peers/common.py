"""What the Python peers share. Each reads a task from its argument and prints a list of results as JSON."""

import json
import statistics
import sys
import time
import warnings

warnings.simplefilter("ignore")
task = json.loads(sys.argv[1])


def once(work):
    start = time.perf_counter()
    result = work()
    return 1000 * (time.perf_counter() - start), result


def median_ms(work):
    """The rule of bench/timing.ts."""
    times = [once(work)[0]]
    while sum(times) < 1000 or (len(times) < 3 and sum(times) < 5000):
        times.append(once(work)[0])
    return statistics.median(times)


def fastest(candidates, is_accurate):
    """Of (name, ways from loosest to tightest tolerance), the quickest way whose result is accurate."""
    best = None
    for name, ways in candidates:
        for way in ways:
            ms, result = once(way)
            if best and ms > 2 * best[0] + 5:
                break
            if is_accurate(result):
                ms = median_ms(way) if ms < 100 else ms
                if not best or ms < best[0]:
                    best = (ms, name, way)
                break
    return best and best[1:]


def report(*results):
    print(json.dumps(results))
