/* Checking and then timing: one round whose outputs are compared, and others on the same buffers.
 */
#include "harness_internal.h"
#include "opencl_internal.h"

enum { RACE_ROUNDS = 15, RACE_MS = 300 };

typedef struct RoundsState {
    Launch launch;
    Buffers buffers;
    Timing timing;
    double start_ms;
    bool is_checked, may_fail, failed;
} RoundsState;

static RoundsState *begin(Harness *h, const Launch *launch)
{
    RoundsState *state = host_alloc(1, sizeof *state);
    state->launch = *launch;
    if (h->state->awkward_loops > 0)
        state->launch.timed.name = NULL;
    buffers_make(&state->buffers, h, &state->launch);
    runtime_begin_round();
    return state;
}

/* Ends a round that took `ms`, and returns whether another is wanted. */
static bool goes_on(Harness *h, RoundsState *state, double ms)
{
    if (state->is_checked)
        timing_add(&state->timing, ms);
    else
        state->failed = !buffers_compare(&state->buffers, h, state->may_fail);
    state->is_checked = true;
    if (state->failed)
        state->launch.timed.name = NULL;
    if (!state->launch.timed.name)
        return false;
    /* A second launch on a simulator would show nothing new, and double its counts. */
    while (h->cl.is_simulator && timing_wants_more(&state->timing))
        timing_add(&state->timing, ms);
    if (h->cl.is_simulator || !timing_wants_more(&state->timing))
        return false;
    if (state->launch.afresh)
        buffers_restore(&state->buffers, &h->cl);
    return true;
}

static double finish(const Harness *h, RoundsState *state)
{
    const Timed *timed = &state->launch.timed;
    double median = 0;
    if (timed->name) {
        const char *size = timed->size ? timed->size : h->state->size;
        report_timing(timed->name, &state->timing, timed->work, timed->unit, "%s",
                      *size ? size : harness_describe(&state->launch, false));
        median = timing_median(&state->timing);
    }
    buffers_release(&state->buffers);
    free(state);
    return median;
}

bool harness_next_round(Harness *h, Rounds *rounds)
{
    RoundsState *state = rounds->state;
    if (!state) {
        Launch launch = {.tolerance = rounds->tolerance,
                         .error = rounds->error,
                         .timed = rounds->timed,
                         .afresh = rounds->afresh};
        memcpy(launch.args, rounds->args, sizeof launch.args);
        state = rounds->state = begin(h, &launch);
        state->may_fail = rounds->may_fail;
        for (int i = 0; i < LAUNCH_MAX_ARGS; i++)
            rounds->buffer[i] = buffers_find(&state->buffers, &rounds->args[i]);
    } else {
        RUNTIME_CHECK(clFinish(h->cl.queue));
        if (!goes_on(h, state, rounds->ms != 0 ? rounds->ms : timing_now_ms() - state->start_ms)) {
            rounds->failed = state->failed;
            rounds->ms = finish(h, state);
            rounds->state = NULL;
            return false;
        }
    }
    rounds->ms = 0;
    state->start_ms = timing_now_ms();
    return true;
}

static double run_all(Harness *h, const RoundsState *state)
{
    double ms = 0;
    for (const Launch *launch = &state->launch; launch; launch = launch->then)
        ms += harness_launch(h, launch, &state->buffers, true);
    return ms;
}

static double run_from(Harness *h, const char *path, const RoundsState *state)
{
    snprintf(h->state->path, sizeof h->state->path, "%s", path);
    buffers_restore(&state->buffers, &h->cl);
    return run_all(h, state);
}

/* The solution is checked too, and then it takes turns with the answer. */
static void race(Harness *h, const RoundsState *answer)
{
    char own[sizeof h->state->path];
    memcpy(own, h->state->path, sizeof own);
    RoundsState *solution = begin(h, &answer->launch);
    run_from(h, h->state->rival, solution);
    buffers_compare(&solution->buffers, h, false);
    Timing yours = {.warm = true}, theirs = {.warm = true};
    double start = timing_now_ms();
    do {
        timing_add(&theirs, run_from(h, h->state->rival, solution));
        timing_add(&yours, run_from(h, own, answer));
    } while (yours.count < RACE_ROUNDS && timing_now_ms() - start < RACE_MS);
    FILE *log = runtime_open_log();
    if (log) {
        fprintf(log, "speed\tanswer=%.3g\tsolution=%.3g\tsize=%s\n", timing_median(&yours),
                timing_median(&theirs), harness_describe(&answer->launch, true));
        fclose(log);
    }
    finish(h, solution);
}

double harness_check(Harness *h, const Launch *launch)
{
    RoundsState *state = begin(h, launch);
    while (goes_on(h, state, run_all(h, state)))
        continue;
    size_t bytes = buffers_bytes(&state->buffers);
    if (h->state->rival && !launch->timed.name && bytes > h->state->raced_bytes) {
        h->state->raced_bytes = bytes;
        race(h, state);
    }
    return finish(h, state);
}
