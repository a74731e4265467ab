/* The two sides take turns, so that a change in clock speed or load falls on both. A sample is a
 * batch of products with one wait at its end, which keeps each API's latency out of the rate. */
#define _POSIX_C_SOURCE 200809L
#include "race.h"

#include <time.h>

enum { ROUNDS = 3, SAMPLES_IN_A_ROUND = 5, BATCH_MS = 5, LARGEST_SIDE = 16384 };

/* Longer than OpenBLAS's idle threads spin, which would take cores from the other side. */
static const struct timespec REST = {.tv_nsec = 200000000};

static double batch_ms(Runner runner, int count)
{
    double start = timing_now_ms();
    for (int i = 0; i < count; i++)
        runner.start(runner.state);
    runner.finish(runner.state);
    return (timing_now_ms() - start) / count;
}

static void take_turn(Runner runner, Timing *timing)
{
    nanosleep(&REST, NULL);
    batch_ms(runner, 1);
    int count = (int)ceil(BATCH_MS / batch_ms(runner, 1));
    for (int i = 0; i < SAMPLES_IN_A_ROUND; i++)
        timing_add(timing, batch_ms(runner, count));
}

void race_run(Race race, Runner ours, const char *peer, Runner theirs)
{
    Timing our_timing = {.warm = true};
    Timing their_timing = {.warm = true};
    for (int round = 0; round < race.rounds; round++) {
        take_turn(ours, &our_timing);
        take_turn(theirs, &their_timing);
    }
    double work = 2e-6 * race.m * race.n * race.k;
    double our_rate = work / timing_median(&our_timing);
    double their_rate = work / timing_median(&their_timing);
    printf("%s\t%ux%ux%u\t%s\t%.1f\t%.1f\t%s\t%.3f\n", race.name, race.m, race.n, race.k, peer,
           our_rate, their_rate, race.unit, our_rate / their_rate);
}

Race race_from_arguments(int argc, char **argv)
{
    if (argc != 5)
        lesson_fail("usage: %s CASE M N K", argv[0]);
    return (Race){.name = argv[1],
                  .rounds = ROUNDS,
                  .m = (cl_uint)host_parse_number(argv[2], 1, LARGEST_SIDE),
                  .n = (cl_uint)host_parse_number(argv[3], 1, LARGEST_SIDE),
                  .k = (cl_uint)host_parse_number(argv[4], 1, LARGEST_SIDE),
                  .unit = strcmp(argv[1], "igemm") == 0 ? "GOP/s" : "GFLOP/s"};
}
