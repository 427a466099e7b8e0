/* What the run loop asks of a recording. */
#ifndef LIBST_SIM_RECORD_H
#define LIBST_SIM_RECORD_H

#include "sim/probe.h"
#include "sim/sim.h"

void recorder_free(struct recorder *recorder);

bool recorder_is_on(const struct recorder *recorder);

/* Runs and records at least one of `scans` scans, unless the machine faults in it. For lack of room
 * it stops recording and fails. */
st_status recorder_run(bool *faulted, st_sim *sim, struct engine *engine, uint64_t scans,
                       st_error *error);

/* UINT64_MAX if it is off, or has no limit. */
uint64_t recorder_scans_left(const struct recorder *recorder);

/* Whether it is off, or else the probed scan changed no signal and left none drifting. */
bool recorder_is_still(const st_sim *sim, const struct probe *probe);

/* Counts scans that changed nothing, fewer than are left. */
void recorder_skip(struct recorder *recorder, uint64_t scans);

/* Keeps the trace for st_sim_take_trace(). */
void recorder_stop(st_sim *sim);

#endif
