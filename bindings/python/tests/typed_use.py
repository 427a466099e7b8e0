"""What the manual lets a script pass. It is for mypy, and is not run."""

from datetime import timedelta

import libst
import numpy as np


def drive(sim: libst.Simulator) -> libst.Trace:
    sim["table"] = np.array([1, 2, 3])
    sim["level"] = np.float32(2)
    sim["recipe"] = {"hold": timedelta(seconds=1)}
    sim.run(np.int64(3))
    sim.run(np.timedelta64(1, "s"))
    return libst.Trace.from_changes({"level": [(np.timedelta64(0, "s"), np.int16(1))]})
