// Tangled from the chapter "diagnosis"; edit it there.
#include "lesson.h"

int main(void)
{
    Lesson cl = lesson_open();
    if (!lesson_ptx_version(cl.device))
        lesson_skip("needs NVIDIA's compiler");

    // ask-the-compiler
    cl_program program =
        lesson_build(&cl, "kernels/diagnosis/median.cl", "-cl-nv-verbose");
    static char log[1 << 16];
    CL_CHECK(clGetProgramBuildInfo(program, cl.device, CL_PROGRAM_BUILD_LOG,
                                   sizeof log, log, NULL));
    size_t size;
    CL_CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size,
                              &size, NULL));
    char *ptx = host_alloc(size + 1, 1);
    CL_CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof ptx,
                              &ptx, NULL));

    // print-what-matters
    for (char *at = strtok(log, "\n"); at; at = strtok(NULL, "\n"))
        if (strstr(at, "properties") || strstr(at, "stack frame"))
            puts(at);
    int shown = 0;
    for (char *at = strtok(ptx, "\n"); at; at = strtok(NULL, "\n"))
        if (strstr(at, ".entry") || (strstr(at, ".local") && shown++ < 3))
            puts(at);

    free(ptx);
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
