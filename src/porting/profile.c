// Tangled from the chapter "porting"; edit it there.
#include "bodies.h"
#include "host.h"

int main(void)
{
    enum { N = 2048 };
    Body *b = new_cluster(N);
    Timing pulling = {0}, moving = {0};
    while (timing_lap(&pulling))
        accelerate(b, N);
    while (timing_lap(&moving))
        move(b, N);
    double momentum = 0;
    for (int i = 0; i < N; i++)
        momentum += b[i].mass * b[i].vx;
    check_that(fabs(momentum) < 1e-4, "wrong answer: %g", momentum);
    report_timing("accelerate", &pulling, 0, NULL, "n = %d", N);
    report_timing("move", &moving, 0, NULL, "n = %d", N);
    free(b);
    return 0;
}
