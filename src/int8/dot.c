// Tangled from the chapter "int8"; edit it there.
#include "int8.h"

static void experiment(const Lesson *cl, Layer *layer,
                       cl_program program)
{
    run_int8(cl, layer, program, 2);
}

int main(int argc, char **argv)
{
    if (argc != 2 || (strcmp(argv[1], "khronos") != 0 &&
                      strcmp(argv[1], "ptx") != 0))
        lesson_fail("usage: dot khronos|ptx");
    Lesson cl = lesson_open();

    // build-the-chosen-file
    cl_program program = NULL;
    if (strcmp(argv[1], "khronos") == 0) {
        if (lesson_has_extension(cl.device, "cl_khr_integer_dot_product"))
            program = lesson_build(&cl, "kernels/int8/khronos.cl",
                                   "-cl-std=CL3.0");
    } else if (lesson_ptx_version(cl.device) >= 61) {
        program = lesson_build(&cl, "kernels/int8/ptx.cl", NULL);
    }

    if (!program) {
        lesson_close(&cl);
        lesson_skip("this device has no %s dot product", argv[1]);
    }
    layer_sweep(&cl, program, experiment);
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
