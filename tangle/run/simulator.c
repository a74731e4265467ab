/* Puts the simulator that clbook carries where a program's OpenCL loader will find it. */
#include "base/files.h"
#include "base/kit.h"
#include "results_json.h"
#include "run/internal.h"

#include <string.h>

#ifdef __APPLE__
#define LIBRARY "OpenCL.framework/Versions/A/OpenCL"
#define FINDER "DYLD_FRAMEWORK_PATH"
#else
#define LIBRARY "libclbook-simulator.so"
#define FINDER "OCL_ICD_VENDORS"
#endif

void run_add_simulator(Pool *pool, const char *folder, GPtrArray *argv)
{
    const char *absolute = pool_take(pool, g_canonicalize_filename(folder, NULL));
    const char *library = pool_printf(pool, "%s/" LIBRARY, absolute);
    kit_copy_file("simulator.so", library);
    files_write_text(pool_printf(pool, "%s/clbook.icd", absolute),
                     pool_printf(pool, "%s\n", library));
    const char *words[] = {"-u", "OCL_ICD_FILENAMES", "CLBOOK_DEVICE=0",
                           pool_printf(pool, FINDER "=%s/", absolute)};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        g_ptr_array_add(argv, (char *)words[i]);
}

const char *simulator_sum(void)
{
    static char *sum;
    if (!sum) {
        g_autoptr(GBytes) library = kit_bytes("simulator.so");
        sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, library);
    }
    return sum;
}

static void add_total(Pool *pool, RunRecord *record, const char *name, long long total)
{
    g_ptr_array_add(record->values, results_new_number(pool, name, (double)total, NULL));
}

void simulator_add_costs(Pool *pool, const Judgement *judgement, RunRecord *record)
{
    add_total(pool, record, "steps", judgement->steps);
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        add_total(pool, record, judge_cost_names[cost], judgement->totals[cost]);
}
