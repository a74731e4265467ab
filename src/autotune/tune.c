// Tangled from the chapter "autotune"; edit it there.
#include "tuner.h"

enum { MOVES = 10 };

// Moves 0 to 4 double one number, and moves 5 to 9 halve it.
static bool apply(Shape *s, int move)
{
    cl_uint *numbers[] = {&s->item_n, &s->item_m, &s->tile_n,
                          &s->tile_m, &s->depth};
    cl_uint *number = numbers[move % 5];
    *number = move < 5 ? *number * 2 : *number / 2;
    return *number >= 1 && *number <= LARGEST;
}

enum { MAX_BUDGET = 500 };

typedef struct {
    Shape tried[MAX_BUDGET], best;
    int count;
    Verdict verdict; // of the best
} Search;

static bool is_new(const Search *search, Shape shape)
{
    for (int i = 0; i < search->count; i++)
        if (memcmp(&search->tried[i], &shape, sizeof shape) == 0)
            return false;
    return true;
}

static bool consider(Search *search, const Lesson *cl, Rung rung,
                     Shape shape, Trial *trial)
{
    Verdict verdict = judge(cl, rung, shape, trial);
    print_verdict(shape, verdict, trial);
    search->tried[search->count++] = shape;
    bool wins = verdict.ms < 0.98 * search->verdict.ms;
    if (wins) {
        search->best = shape;
        search->verdict = verdict;
    }
    report_value(report_name("candidate@%d", search->count),
                 gflops(verdict, trial), "GFLOP/s");
    report_value(report_name("leader@%d", search->count),
                 gflops(search->verdict, trial), "GFLOP/s");
    return wins;
}

static Shape climb(const Lesson *cl, Rung rung, Shape start,
                   Trial *trial, int budget)
{
    Search search = {.best = start, .verdict = {INFINITY, NULL}};
    consider(&search, cl, rung, start, trial);
    int move = 0, failures = 0;
    while (failures < MOVES && search.count < budget) {
        Shape next = search.best;
        if (apply(&next, move) && is_new(&search, next) &&
            consider(&search, cl, rung, next, trial)) {
            failures = 0;
        } else {
            failures++;
            move = (move + 1) % MOVES;
        }
    }
    if (isinf(search.verdict.ms))
        lesson_fail("no candidate works on this device");
    return search.best;
}

static Shape tuned_shape(const Lesson *cl, Rung rung, Shape start,
                         Trial *trial, int budget)
{
    char path[PATH_BYTES];
    store_path(path, cl, rung, trial->product.n);
    Shape shape;
    if (store_load(path, &shape) &&
        !judge(cl, rung, shape, trial).dropped) {
        puts("using the saved shape");
        return shape;
    }
    shape = climb(cl, rung, start, trial, budget);
    store_save(path, shape);
    return shape;
}

static void rematch(const char *name, const Lesson *cl, Rung rung,
                    Shape shape, Trial *trial)
{
    Gemm gemm;
    const char *problem = gemm_try_open(&gemm, cl, rung, shape);
    if (problem)
        lesson_fail("%s: %s", name, problem);
    Timing timing = trial_measure(trial, &gemm);
    trial_report(trial, name, &timing);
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
    Rung rung = gpu ? BUFFERED : CPU_PANELS;
    Shape start = gpu ? (Shape){64, 64, 16, 4, 4}
                      : (Shape){512, 64, 64, 3, gemm_lanes(&cl)};

    if (cl.is_simulator && budget > 2)
        budget = 2;
    Gemm gemm = gemm_open(&cl, rung);
    Shape by_hand = gemm.shape;
    if (gpu && lesson_group_size(&cl, gemm.kernel, 256) < 256)
        start = (Shape){16, 32, 16, 4, 4};
    size_t limit = lesson_size(&cl, 8, 768, 4096);
    Trial trial =
        n ? trial_new(&cl, n, n, n) : trial_sized_for(&gemm, limit);
    gemm_close(&gemm);

    // tune-and-compare
    double began = timing_now_ms();
    Shape winner = tuned_shape(&cl, rung, start, &trial, budget);
    report_value("search", (timing_now_ms() - began) / 1000, "s");
    Shape again = tuned_shape(&cl, rung, start, &trial, budget);
    check_that(memcmp(&winner, &again, sizeof winner) == 0,
               "the saved shape is not the winner");
    report_text("tile", "%u×%u", winner.tile_m, winner.tile_n);
    report_text("block", "%u×%u", winner.item_m, winner.item_n);

    rematch("start", &cl, rung, start, &trial);
    rematch("tuned", &cl, rung, winner, &trial);
    rematch("by_hand", &cl, rung, by_hand, &trial);

    trial_free(&trial);
    lesson_close(&cl);
    return 0;
}
