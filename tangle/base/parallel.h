/* Spreads independent jobs over the cores. No thread outlives the call, so the rest of clbook,
 * which starts processes and times them, has only one. */
#ifndef CLBOOK_PARALLEL_H
#define CLBOOK_PARALLEL_H

#include <glib.h>

typedef void ParallelJob(guint index, void *data);

/* Calls `job` with each index below `count`, starting them in order, and returns when all have
 * ended. A job starts no process, and does not call this. */
void parallel_for(guint count, ParallelJob *job, void *data);

/* Within a job, waits until every earlier one has ended. Elsewhere it does nothing. */
void parallel_await_turn(void);

#endif
