/* Builds and starts an exercise's checker. The grader judges what it did. */
#include "run/internal.h"

static char *checker_binary(const CheckerCall *call)
{
    return g_strdup_printf("build/bin/%s/%s.check", call->chapter->slug, call->exercise->name);
}

Outcome run_build_checker(const RunOptions *options, const CheckerCall *call)
{
    g_autofree char *binary = checker_binary(call);
    return compile_program(options, call->chapter, binary);
}

Outcome run_checker(const RunOptions *options, const CheckerCall *call)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, "env");
    g_ptr_array_add(argv, pool_printf(pool, "CLBOOK_SCRATCH=%s", call->scratch));
    g_ptr_array_add(argv, pool_printf(pool, "CLBOOK_DEVICE=%d", call->log ? 0 : call->device));
    /* In another locale Oclgrind would group the digits of its counts. */
    const char *oclgrind[] = {"LC_ALL=C", "oclgrind", "--data-races", "--log", call->log};
    for (size_t i = 0; call->log && i < G_N_ELEMENTS(oclgrind); i++)
        g_ptr_array_add(argv, (char *)oclgrind[i]);
    if (call->log && call->exercise->budgets[BUDGET_LOADS].is_set)
        g_ptr_array_add(argv, "--inst-counts");
    g_ptr_array_add(argv, pool_take(pool, checker_binary(call)));
    g_ptr_array_add(argv, (char *)call->answer);
    return call->log ? process_run(argv, call->timeout_s)
                     : launch_run(options, argv, call->timeout_s);
}
