/* Starts one program on a device or a simulator, and gathers what the judge needs of it. */
#include "base/files.h"
#include "run/internal.h"

#include <glib/gstdio.h>
#include <string.h>

enum { MAX_LOG_MIB = 256 };

static void add(GPtrArray *argv, const char *word)
{
    g_ptr_array_add(argv, (char *)word);
}

static GPtrArray *command_for(Pool *pool, const Call *call)
{
    GPtrArray *argv = pool_array(pool);
    add(argv, "env");
    if (call->under == UNDER_SIMULATOR) {
        run_add_simulator(pool, SIMULATOR_FOLDER, argv);
        add(argv, pool_printf(pool, "CLBOOK_SIM_LOG=%s/log", call->scratch));
    } else {
        add(argv, pool_printf(pool, "CLBOOK_DEVICE=%d", call->under ? 0 : call->device));
    }
    add(argv, pool_printf(pool, "CLBOOK_SCRATCH=%s", call->scratch));
    /* NVIDIA's cache of built kernels does not notice a change in a file that they include. */
    add(argv, "CUDA_CACHE_DISABLE=1");
    if (call->tracing != TRACE_NONE)
        add(argv, pool_printf(pool, "CLBOOK_TRACE=%s/trace", call->scratch));
    if (call->tracing == TRACE_IF_SMALL)
        add(argv, "CLBOOK_TRACE_IF_SMALL=1");
    for (char *const *setting = call->env; setting && *setting; setting++)
        add(argv, *setting);
    if (call->under == UNDER_OCLGRIND) {
        add(argv, "oclgrind");
        add(argv, "--data-races");
        add(argv, "--log");
        add(argv, pool_printf(pool, "%s/oclgrind.log", call->scratch));
    }
    add(argv, call->binary);
    for (char *const *argument = call->arguments; *argument; argument++)
        add(argv, *argument);
    return argv;
}

/* A file that the program left, as clean text, or NULL. It is removed, for the next step's. */
static char *take_file(Pool *pool, const Call *call, const char *name)
{
    const char *path = pool_printf(pool, "%s/%s", call->scratch, name);
    GStatBuf status;
    size_t size = 0;
    if (g_stat(path, &status) == 0 && status.st_size > MAX_LOG_MIB << 20)
        die("%s is over the limit of %d MiB; give the simulator fewer launches", path, MAX_LOG_MIB);
    g_autofree char *bytes = files_read(path, &size);
    files_remove(path);
    return size > 0 ? pool_take(pool, g_utf8_make_valid(bytes, (gssize)size)) : NULL;
}

Attempt run_attempt(Pool *pool, const RunOptions *options, const Call *call)
{
    const GPtrArray *argv = command_for(pool, call);
    Outcome outcome = call->listener || call->under == UNDER_SIMULATOR
                          ? process_stream(argv, call->timeout_s, call->listener)
                          : launch_run(options, argv, call->timeout_s);
    Attempt attempt = {.ending = outcome.ending,
                       .code = outcome.ending == ENDED_TIMEOUT ? call->timeout_s
                               : outcome.ending == ENDED_FLOOD ? PROCESS_MAX_OUTPUT_KIB
                                                               : outcome.code,
                       .signal_name = outcome.ending == ENDED_SIGNAL
                                          ? pool_copy(pool, strsignal(outcome.code))
                                          : NULL,
                       .output = pool_take(pool, outcome.output),
                       .log = take_file(pool, call, "log"),
                       .trace = take_file(pool, call, "trace")};
    char *findings = take_file(pool, call, "oclgrind.log");
    if (findings) {
        findings = pool_take(pool, process_clean_text(findings, strlen(findings)));
        findings = pool_printf(pool, "%s\n", g_strstrip(findings));
        attempt.has_oclgrind_findings = true;
        attempt.output = pool_printf(pool, "%s%s", attempt.output, findings);
        if (call->listener)
            call->listener->hear(findings, call->listener->data);
    }
    return attempt;
}
