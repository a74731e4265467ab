// Tangled from the chapter "attention"; edit it there.
#include "trial.h"

int main(int argc, char **argv)
{
    Lesson cl = lesson_open();
    bool hopper = argc == 2 && strcmp(argv[1], "hopper") == 0;
    if (hopper && lesson_ptx_version(cl.device) != 90) {
        lesson_close(&cl);
        lesson_skip("needs an NVIDIA GPU of compute capability 9.0");
    }
    cl_uint width = lesson_size(&cl, 8, 64, 128);
    FastAttention f =
        open_or_skip(&cl, width, hopper ? IN_HALVES : IN_HALVES_PORTABLY);
    check_that(!hopper || f.maps, "hopper.cl does not build");
    const cl_uint lengths[] = {1, 37, lesson_size(&cl, 33, 129, 129),
                               lesson_size(&cl, 16, 257, 1031),
                               lesson_size(&cl, 16, 512, 4096)};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        bool timed = i + 1 == COUNT_OF(lengths);
        cl_uint heads = timed ? lesson_size(&cl, 1, 4, 16) : 2;
        Trial t = trial_new(&cl, heads, lengths[i], width, true);
        trial_run(&t, "whole", timed, by_fast, &f);
        t.heads.causal = true;
        trial_run(&t, "causal", timed, by_fast, &f);
        trial_free(&t);
    }
    fast_attention_close(&f);
    lesson_close(&cl);
    return 0;
}
