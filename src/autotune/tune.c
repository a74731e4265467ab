// Tangled from the chapter "autotune"; edit it there.
#include "tuner.h"

static Setting tuned(Job *job, Setting start, int budget)
{
    char path[PATH_BYTES];
    store_path(path, job);
    Setting best;
    if (store_load(path, &best) && !judge_product(best, job).dropped) {
        puts("using the saved shape");
        return best;
    }
    best = climb(&products, job, start, budget);
    store_save(path, best);
    return best;
}

static void rematch(const char *name, Job *job, Shape shape)
{
    Gemm gemm;
    const char *problem =
        gemm_try_open(&gemm, job->cl, job->version, shape);
    if (problem)
        lesson_fail("%s: %s", name, problem);
    Timing timing = trial_measure(&job->trial, &gemm);
    trial_report(&job->trial, name, &timing);
    gemm_close(&gemm);
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3)
        lesson_fail("usage: tune BUDGET [SIZE]");
    int budget = host_parse_number(argv[1], 1, MAX_BUDGET);
    cl_uint n = argc > 2 ? host_parse_number(argv[2], 1, 8192) : 0;
    Lesson cl = lesson_open();

    // starting-point
    bool gpu = cl.is_gpu && !cl.is_simulator;
    Job job = {.cl = &cl, .version = gpu ? BUFFERED : CPU_PANELS};
    Setting start = gpu ? (Setting){{64, 64, 16, 4, 4}}
                        : (Setting){{512, 64, 64, 3, gemm_lanes(&cl)}};

    if (cl.is_simulator && budget > 2)
        budget = 2;
    Gemm gemm = gemm_open(&cl, job.version);
    Shape by_hand = gemm.shape;
    if (gpu && lesson_group_size(&cl, gemm.kernel, 256) < 256)
        start = (Setting){{16, 32, 16, 4, 4}};
    size_t limit = lesson_size(&cl, 8, 768, 4096);
    job.trial =
        n ? trial_new(&cl, n, n, n) : trial_sized_for(&gemm, limit);
    gemm_close(&gemm);

    // tune-and-compare
    double began = timing_now_ms();
    Shape winner = shape_of(tuned(&job, start, budget));
    report_value("search", (timing_now_ms() - began) / 1000, "s");
    Shape again = shape_of(tuned(&job, start, budget));
    check_that(memcmp(&winner, &again, sizeof winner) == 0,
               "the saved shape is not the winner");
    report_text("tile", "%u×%u", winner.tile_m, winner.tile_n);
    report_text("block", "%u×%u", winner.item_m, winner.item_n);

    rematch("start", &job, shape_of(start));
    rematch("tuned", &job, winner);
    rematch("by_hand", &job, by_hand);

    trial_free(&job.trial);
    lesson_close(&cl);
    return 0;
}
