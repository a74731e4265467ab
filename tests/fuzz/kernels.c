/* The input is OpenCL C. The simulator must refuse it with a message, or else run its first kernel
 * without touching anything outside the kernel's own memory. */
#include "sim/sim.h"

#include <stdlib.h>
#include <string.h>

enum { BUFFER_BYTES = 256 };

static void run(const SimProgram *program, const SimKernel *kernel)
{
    static FILE *nowhere;
    static uint8_t bytes[BUFFER_BYTES], unset[BUFFER_BYTES], value[4096];
    static const SimImage image = {0x10F1, 0x10B5, 0x10D2, 8, 8, 1, 1, 4, 32, BUFFER_BYTES};
    nowhere = nowhere ? nowhere : fopen("/dev/null", "w");
    SimMemory memory = {memset(bytes, 1, sizeof bytes), unset, sizeof bytes};
    SimArgument arguments[SIM_MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        const SimParameter *parameter = &kernel->parameters[i];
        bool is_image = parameter->kind == SIM_PARAMETER_IMAGE;
        if (parameter->size > sizeof value ||
            (is_image && strcmp(parameter->type_name, "image2d_t") != 0))
            return;
        if (parameter->kind != SIM_PARAMETER_POINTER && !is_image)
            arguments[i].value = value;
        else
            arguments[i] = (SimArgument){.memory = parameter->space == SIM_LOCAL ? NULL : &memory,
                                         .size = sizeof bytes,
                                         .image = is_image ? &image : NULL};
    }
    if (sim_declared_bytes(program, kernel, SIM_LOCAL) <= SIM_LOCAL_BYTES)
        sim_launch(&(SimLaunch){program,
                                kernel,
                                arguments,
                                1,
                                {0},
                                {66, 1, 1},
                                {33, 1, 1},
                                .step_limit = 2000,
                                .log = nowhere,
                                .trace = nowhere,
                                .trace_if_small = true,
                                .output = nowhere});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = memcpy(must_alloc(size + 1, 1), data, size);
    SimBuild build =
        sim_compile(&(SimSource){&text, (const char *[]){"-DFROM_OPTIONS=4"}, 1, .sealed = true});
    if (!build.program && !strstr(build.log, "error: "))
        abort();
    if (build.program && build.program->kernel_count > 0)
        run(build.program, build.program->kernels);
    sim_program_free(build.program);
    free(build.log);
    free((char *)text);
    return 0;
}
