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


def report(*results):
    print(json.dumps(results))
