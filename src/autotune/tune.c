// Tangled from the chapter "autotune"; edit it there.
#include "judge.h"
#include <inttypes.h>

static const char *store_path(const Job *job)
{
    cl_device_id device = job->h->cl.device;
    char *facts[] = {
        lesson_device_text(device, CL_DEVICE_NAME),
        lesson_device_text(device, CL_DRIVER_VERSION),
        host_read_file(gemm_sources[job->version].path, NULL)};
    uint64_t hash = 0xcbf29ce484222325; // FNV-1a
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        for (const char *at = facts[i]; *at; at++)
            hash = (hash ^ (unsigned char)*at) * 0x100000001b3;
        free(facts[i]);
    }
    const char *folder = getenv("CLBOOK_SCRATCH");
    return harness_text(job->h, "%s/shape-%016" PRIx64 "-%u.txt",
                        folder ? folder : ".", hash,
                        job->trial.product.n);
}

static bool store_load(const char *path, Setting *setting)
{
    char *text = host_try_read_file(path, NULL), extra;
    cl_uint *n = setting->knob;
    bool valid = text && sscanf(text, "%5u %5u %5u %5u %5u %c", &n[0],
                                &n[1], &n[2], &n[3], &n[4],
                                &extra) == 5;
    free(text);
    for (int k = 0; k < MAX_KNOBS; k++)
        valid = valid && n[k] >= 1 && n[k] <= LARGEST;
    return valid;
}

static void store_save(const char *path, Shape s)
{
    host_write_file(path, "%u %u %u %u %u\n", s.tile_m, s.tile_n,
                    s.depth, s.item_m, s.item_n);
}

static Setting tuned(Job *job, Setting start, int budget)
{
    const char *path = store_path(job);
    Setting best;
    if (store_load(path, &best) && !judge_product(job, 0, best)) {
        puts("using the saved shape");
        return best;
    }
    best = climb(&products, job, start, budget);
    store_save(path, shape_of(best));
    return best;
}

int main(int argc, char **argv)
{
    host_usage(argc == 2 || argc == 3, "tune BUDGET [SIZE]");
    int budget = host_parse_number(argv[1], 1, MAX_BUDGET);
    cl_uint n = argc > 2 ? host_parse_number(argv[2], 1, 8192) : 0;
    Harness *h = harness_open(NULL, NULL);

    // starting-point
    bool gpu = h->cl.is_gpu && !h->cl.is_simulator;
    Job job = {h, .version = gpu ? BUFFERED : CPU_PANELS};
    Setting start = gpu ? (Setting){{64, 64, 16, 4, 4}}
                        : (Setting){{512, 64, 64, 3, gemm_lanes(&h->cl)}};

    if (h->cl.is_simulator && budget > 2)
        budget = 2;
    Gemm gemm = gemm_open(&h->cl, job.version);
    Shape s = gemm.shape;
    Setting by_hand = {{s.tile_m, s.tile_n, s.depth, s.item_m, s.item_n}};
    Calls c = calls_with(&gemm.held);
    if (gpu && calls_require_fit(&c, "buffered", 256))
        start = (Setting){{16, 32, 16, 4, 4}};
    size_t limit = lesson_size(&h->cl, 8, 768, 4096);
    job.trial =
        n ? trial_new(h, n, n, n) : trial_sized_for(h, &gemm, limit);
    gemm_close(&gemm);

    // tune-and-compare
    double began = timing_now_ms();
    Setting winner = tuned(&job, start, budget);
    report_value("search", (timing_now_ms() - began) / 1000, "s");
    Setting again = tuned(&job, start, budget);
    check_that(memcmp(&winner, &again, sizeof winner) == 0,
               "the saved shape is not the winner");
    report_text("tile", "%u×%u", winner.knob[TILE_M], winner.knob[TILE_N]);
    report_text("block", "%u×%u", winner.knob[ITEM_M], winner.knob[ITEM_N]);

    const char *names[] = {"start", "tuned", "by_hand"};
    Setting settings[] = {start, winner, by_hand};
    Timing ms[] = {{.warm = true}, {.warm = true}, {.warm = true}};
    for (int i = 0; i < 3; i++) {
        const char *dropped = judge_product(&job, i, settings[i]);
        check_that(!dropped, "%s: %s", names[i], dropped);
    }
    double end = timing_now_ms() + (h->cl.is_simulator ? 0 : 3000);
    do {
        int second = 1 + ms[0].count % 2, order[] = {0, second, 3 - second};
        for (int i = 0; i < 3; i++)
            timing_add(&ms[order[i]], slot_ms(&job, order[i]));
    } while (timing_now_ms() < end && ms[0].count < TIMING_MAX_SAMPLES);
    for (int i = 0; i < 3; i++)
        trial_report(&job.trial, names[i], &ms[i]);
    job_close(&job);

    return harness_close(h);
}
