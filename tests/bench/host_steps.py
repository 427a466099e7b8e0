"""Does from Python what `host step` does from C. Usage: host_steps.py PATH SCANS"""

import sys
import time

import libst

sim = libst.Simulator(libst.Project(sys.argv[1]), engine="interp")
start = time.perf_counter()
for _ in range(int(sys.argv[2])):
    sim["seed"] = sim["seed"]
    sim.step()
print(sim["checksum"], time.perf_counter() - start)
