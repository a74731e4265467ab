// Tangled from the chapter "tensor-cores"; edit it there.
#include "narrow.h"

bool narrow_supports(const Lesson *cl, Method method)
{
    int version = lesson_ptx_version(cl->device);
    return method == HOPPER ? version == 90
                            : method == PORTABLE || version >= 80;
}

const char *narrow_name(Method method)
{
    static const char *const names[] = {"portable", "direct", "staged",
                                        "hopper"};
    return names[method];
}

static const char wgmma[] =
    "kernel void k() { asm volatile(\"wgmma.fence.sync.aligned;\"); }";

static bool build(Narrow *narrow, Method method, bool int8)
{
    const char *path =
        method == PORTABLE ? "kernels/tensor-cores/portable.cl"
        : method == HOPPER ? "kernels/tensor-cores/hopper.cl"
                           : "kernels/tensor-cores/cores.cl";
    size_t tile = narrow->tile, *local = narrow->local;
    char options[128];
    int used = snprintf(options, sizeof options, "-DINT8=%d", int8);
    if (method == PORTABLE)
        snprintf(options + used, sizeof options - used,
                 " -DTILE_M=%zu -DTILE_N=%zu -DDEPTH=16 -DITEM_M=%zu"
                 " -DITEM_N=%zu",
                 tile, tile, tile / local[1], tile / local[0]);
    if (method == HOPPER && !lesson_can_build(narrow->cl, wgmma, NULL))
        return false;
    cl_program program = lesson_build(narrow->cl, path, options);
    narrow->kernel = lesson_kernel(program, narrow_name(method));
    CL_CHECK(clReleaseProgram(program));
    size_t items = local[0] * local[1];
    if (lesson_group_size(narrow->cl, narrow->kernel, items) == items)
        return true;
    narrow_close(narrow);
    return false;
}

bool narrow_open(Narrow *narrow, const Lesson *cl, Method method,
                 bool int8)
{
    if (method != PORTABLE) {
        size_t items = method == HOPPER ? 256 : 128;
        *narrow = (Narrow){cl, NULL, 128, {items, 1}};
        return narrow_supports(cl, method) &&
               build(narrow, method, int8);
    }
    *narrow = (Narrow){cl, NULL, 128, {16, 16}};
    if (cl->is_gpu && !cl->is_simulator && build(narrow, method, int8))
        return true;
    *narrow = (Narrow){cl, NULL, 32, {4, 8}};
    return build(narrow, method, int8);
}

void narrow_close(Narrow *narrow)
{
    CL_CHECK(clReleaseKernel(narrow->kernel));
}

void narrow_enqueue(const Narrow *narrow, const Operands *o)
{
    SET_ARG(narrow->kernel, 0, o->a);
    SET_ARG(narrow->kernel, 1, o->bt);
    SET_ARG(narrow->kernel, 2, o->c);
    SET_ARG(narrow->kernel, 3, o->m);
    SET_ARG(narrow->kernel, 4, o->n);
    SET_ARG(narrow->kernel, 5, o->chunks);
    size_t tile = narrow->tile;
    size_t global[] = {round_up(o->n, tile) / tile * narrow->local[0],
                       round_up(o->m, tile) / tile * narrow->local[1]};
    CL_CHECK(clEnqueueNDRangeKernel(narrow->cl->queue, narrow->kernel,
                                    2, NULL, global, narrow->local, 0,
                                    NULL, NULL));
}
