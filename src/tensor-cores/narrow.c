// Tangled from the chapter "tensor-cores"; edit it there.
#include "narrow.h"

bool narrow_supports(const Lesson *cl, Method method)
{
    int version = lesson_ptx_version(cl->device);
    if (method >= HOPPER)
        return version == 90;
    return method == PORTABLE || version >= 80;
}

const char *narrow_name(Method method)
{
    static const char *const names[] = {"portable", "direct", "staged",
                                        "hopper", "streamed"};
    return names[method];
}

// Small kernels that build only if the driver goes beyond its promises.
static const char *const needs[] = {
    [HOPPER] = "kernel void k() { asm volatile(\".target sm_90a\");"
               "asm volatile(\"wgmma.fence.sync.aligned;\"); }",
    [STREAMED] = "kernel void k(global int *p) { local int big[57400];"
                 "asm volatile(\".target sm_90a\");"
                 "big[p[0]] = 1; p[1] = big[p[2]];"
                 "asm volatile(\"fence.proxy.tensormap::generic"
                 ".release.gpu;\"); }"};

static bool build(Narrow *narrow, Method method, bool int8)
{
    static const char *const paths[] = {
        [PORTABLE] = "kernels/tensor-cores/portable.cl",
        [DIRECT] = "kernels/tensor-cores/cores.cl",
        [STAGED] = "kernels/tensor-cores/cores.cl",
        [HOPPER] = "kernels/tensor-cores/hopper.cl",
        [STREAMED] = "kernels/tensor-cores/streamed.cl"};
    size_t tile = narrow->tile, *local = narrow->local;
    char options[128];
    int used = snprintf(options, sizeof options, "-DINT8=%d", int8);
    if (method == PORTABLE)
        snprintf(options + used, sizeof options - used,
                 " -DTILE_M=%zu -DTILE_N=%zu -DDEPTH=16 -DITEM_M=%zu"
                 " -DITEM_N=%zu",
                 tile, tile, tile / local[1], tile / local[0]);
    const Lesson *cl = narrow->cl;
    if (needs[method] && !lesson_can_build(cl, needs[method], NULL))
        return false;
    cl_program program = lesson_build(cl, paths[method], options);
    narrow->kernel = lesson_kernel(program, narrow_name(method));
    CL_CHECK(clReleaseProgram(program));
    if (method == STREAMED) {
        narrow->groups = lesson_device_number(
            cl->device, CL_DEVICE_MAX_COMPUTE_UNITS);
        narrow->maps = lesson_buffer(cl, narrow->groups * 384, NULL);
    }
    size_t items = local[0] * local[1];
    if (method != PORTABLE ||
        lesson_group_size(cl, narrow->kernel, items) == items)
        return true;
    narrow_close(narrow);
    return false;
}

bool narrow_open(Narrow *narrow, const Lesson *cl, Method method,
                 bool int8)
{
    if (method != PORTABLE) {
        static const size_t items[] = {0, 128, 128, 256, 288};
        *narrow = (Narrow){cl, .tile = 128, {items[method], 1}};
        return narrow_supports(cl, method) &&
               build(narrow, method, int8);
    }
    *narrow = (Narrow){cl, .tile = 128, {16, 16}};
    if (cl->is_gpu && !cl->is_simulator && build(narrow, method, int8))
        return true;
    *narrow = (Narrow){cl, .tile = 32, {4, 8}};
    return build(narrow, method, int8);
}

void narrow_close(Narrow *narrow)
{
    CL_CHECK(clReleaseKernel(narrow->kernel));
    if (narrow->maps)
        CL_CHECK(clReleaseMemObject(narrow->maps));
}

void narrow_enqueue(const Narrow *narrow, const Operands *o)
{
    SET_ARG(narrow->kernel, 0, o->a);
    SET_ARG(narrow->kernel, 1, o->bt);
    SET_ARG(narrow->kernel, 2, o->c);
    SET_ARG(narrow->kernel, 3, o->m);
    SET_ARG(narrow->kernel, 4, o->n);
    SET_ARG(narrow->kernel, 5, o->chunks);
    if (narrow->maps) {
        SET_ARG(narrow->kernel, 6, narrow->maps);
        lesson_launch(narrow->cl, narrow->kernel, narrow->groups,
                      narrow->local[0], NULL);
        return;
    }
    size_t tile = narrow->tile;
    size_t global[] = {round_up(o->n, tile) / tile * narrow->local[0],
                       round_up(o->m, tile) / tile * narrow->local[1]};
    CL_CHECK(clEnqueueNDRangeKernel(narrow->cl->queue, narrow->kernel,
                                    2, NULL, global, narrow->local, 0,
                                    NULL, NULL));
}
