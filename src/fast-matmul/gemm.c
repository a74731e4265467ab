// Tangled from the chapter "fast-matmul"; edit it there.
#include "gemm.h"

const char *gemm_name(Rung rung)
{
    static const char *const names[] = {
        "naive",    "tiles",         "registers", "vectors",
        "buffered", "cpu_registers", "cpu_panels"};
    return names[rung];
}

const char *gemm_source_path(Rung rung)
{
    return rung <= TILES       ? "kernels/fast-matmul/simple.cl"
           : rung == REGISTERS ? "kernels/fast-matmul/registers.cl"
           : rung <= BUFFERED  ? "kernels/fast-matmul/packed.cl"
                               : "kernels/fast-matmul/cpu.cl";
}

cl_uint gemm_lanes(const Lesson *cl)
{
    cl_ulong width = lesson_device_number(
        cl->device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    return width >= 16 ? 16 : width >= 8 ? 8 : 4;
}

static Shape cpu_shape(const Lesson *cl, size_t attempt)
{
    cl_uint lanes = gemm_lanes(cl);
    Shape shape = {2048, 128, 1024, 6, lanes == 16 ? 64 : 2 * lanes};
    cl_ulong room =
        lesson_device_number(cl->device, CL_DEVICE_LOCAL_MEM_SIZE);
    while (sizeof(float) * shape.tile_n * shape.depth > room >> attempt)
        shape.depth /= 2;
    return shape;
}

static void group_size(const Gemm *gemm, size_t local[2])
{
    Shape s = gemm->shape;
    bool alone = gemm->rung >= CPU_REGISTERS;
    local[0] = alone ? 1 : s.tile_n / s.item_n;
    local[1] = alone ? 1 : s.tile_m / s.item_m;
}

static const char *misfit(const Gemm *gemm, cl_kernel kernel)
{
    cl_device_id device = gemm->cl->device;
    size_t local[2], limit;
    cl_ulong bytes;
    group_size(gemm, local);
    CL_CHECK(clGetKernelWorkGroupInfo(kernel, device,
                                      CL_KERNEL_WORK_GROUP_SIZE,
                                      sizeof limit, &limit, NULL));
    CL_CHECK(clGetKernelWorkGroupInfo(kernel, device,
                                      CL_KERNEL_LOCAL_MEM_SIZE,
                                      sizeof bytes, &bytes, NULL));
    if (bytes > lesson_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE))
        return "too much local memory";
    return local[0] * local[1] > limit ? "too many work-items" : NULL;
}

static const char *open_shape(Gemm *gemm, const Lesson *cl, Rung rung,
                              Shape shape, bool must_build)
{
    char options[160];
    snprintf(options, sizeof options,
             "-DTILE_M=%u -DTILE_N=%u -DDEPTH=%u -DITEM_M=%u "
             "-DITEM_N=%u -DLANES=%u",
             shape.tile_m, shape.tile_n, shape.depth, shape.item_m,
             shape.item_n, gemm_lanes(cl));
    const char *path = gemm_source_path(rung);
    cl_program program = must_build
                             ? lesson_build(cl, path, options)
                             : lesson_try_build(cl, path, options);
    if (!program)
        return "does not build";
    *gemm = (Gemm){.cl = cl, .rung = rung, .shape = shape};
    gemm->kernel = lesson_kernel(program, gemm_name(rung));
    const char *problem = misfit(gemm, gemm->kernel);
    if (rung == VECTORS || rung == BUFFERED) {
        gemm->pack_a = lesson_kernel(program, "pack_a");
        gemm->pack_b = lesson_kernel(program, "pack_b");
        problem = problem ? problem : misfit(gemm, gemm->pack_a);
        problem = problem ? problem : misfit(gemm, gemm->pack_b);
    }
    CL_CHECK(clReleaseProgram(program)); // the kernels keep it alive
    if (problem)
        gemm_close(gemm);
    return problem;
}

const char *gemm_try_open(Gemm *gemm, const Lesson *cl, Rung rung,
                          Shape shape)
{
    return open_shape(gemm, cl, rung, shape, false);
}

Gemm gemm_open(const Lesson *cl, Rung rung)
{
    Shape square[] = {{16, 16, 16, 1, 1}, {8, 8, 8, 1, 1},
                      {4, 4, 4, 1, 1}};
    Shape blocked[] = {{64, 128, 16, 8, 8}, {64, 64, 8, 8, 8},
                       {32, 32, 8, 4, 8}};
    bool for_gpu = rung > TILES && rung <= BUFFERED;
    size_t first = for_gpu && !cl->is_gpu ? 2 : 0;
    Gemm gemm;
    const char *problem = NULL;
    for (size_t i = cl->is_simulator ? 2 : first; i < 3; i++) {
        Shape shape = rung <= TILES ? square[i]
                      : for_gpu     ? blocked[i]
                                    : cpu_shape(cl, i);
        problem = open_shape(&gemm, cl, rung, shape, i == 2);
        if (!problem)
            return gemm;
    }
    lesson_skip("%s: %s", gemm_name(rung), problem);
}

void gemm_close(Gemm *gemm)
{
    if (gemm->a_packed) {
        CL_CHECK(clReleaseMemObject(gemm->b_packed));
        CL_CHECK(clReleaseMemObject(gemm->a_packed));
    }
    if (gemm->pack_a) {
        CL_CHECK(clReleaseKernel(gemm->pack_b));
        CL_CHECK(clReleaseKernel(gemm->pack_a));
    }
    CL_CHECK(clReleaseKernel(gemm->kernel));
}

static size_t pieces(size_t length, size_t piece)
{
    return (length + piece - 1) / piece;
}

static cl_int launch(const Gemm *gemm, cl_kernel kernel, size_t across,
                     size_t down)
{
    size_t local[2];
    group_size(gemm, local);
    size_t global[2] = {across * local[0], down * local[1]};
    return clEnqueueNDRangeKernel(gemm->cl->queue, kernel, 2, NULL,
                                  global, local, 0, NULL, NULL);
}

static void reserve(const Lesson *cl, cl_mem *buffer, size_t floats)
{
    size_t bytes = 0;
    if (*buffer)
        CL_CHECK(clGetMemObjectInfo(*buffer, CL_MEM_SIZE, sizeof bytes,
                                    &bytes, NULL));
    if (bytes >= floats * sizeof(float))
        return;
    if (*buffer)
        CL_CHECK(clReleaseMemObject(*buffer));
    *buffer = lesson_buffer(cl, floats * sizeof(float), NULL);
}

static cl_int pack(Gemm *gemm, const Product *p, size_t across,
                   size_t down)
{
    Shape s = gemm->shape;
    size_t steps = pieces(p->k, s.depth), k = steps * s.depth;
    reserve(gemm->cl, &gemm->a_packed, down * s.tile_m * k);
    reserve(gemm->cl, &gemm->b_packed, across * s.tile_n * k);
    SET_ARG(gemm->pack_a, 0, p->a);
    SET_ARG(gemm->pack_a, 1, gemm->a_packed);
    SET_ARG(gemm->pack_a, 2, p->m);
    SET_ARG(gemm->pack_a, 3, p->k);
    SET_ARG(gemm->pack_b, 0, p->b);
    SET_ARG(gemm->pack_b, 1, gemm->b_packed);
    SET_ARG(gemm->pack_b, 2, p->k);
    SET_ARG(gemm->pack_b, 3, p->n);
    cl_int status = launch(gemm, gemm->pack_a, steps, down);
    return status ? status : launch(gemm, gemm->pack_b, across, steps);
}

cl_int gemm_enqueue(Gemm *gemm, const Product *p)
{
    Shape s = gemm->shape;
    bool by_block = gemm->rung == CPU_REGISTERS;
    size_t across = pieces(p->n, by_block ? s.item_n : s.tile_n);
    size_t down = pieces(p->m, by_block ? s.item_m : s.tile_m);
    if (gemm->rung == CPU_PANELS) {
        size_t cores = lesson_device_number(
            gemm->cl->device, CL_DEVICE_MAX_COMPUTE_UNITS);
        down = pieces(round_up(across * down, cores), across);
    }
    cl_int status = gemm->pack_a ? pack(gemm, p, across, down) : 0;
    cl_mem a = gemm->pack_a ? gemm->a_packed : p->a;
    cl_mem b = gemm->pack_a ? gemm->b_packed : p->b;
    SET_ARG(gemm->kernel, 0, a);
    SET_ARG(gemm->kernel, 1, b);
    SET_ARG(gemm->kernel, 2, p->c);
    SET_ARG(gemm->kernel, 3, p->m);
    SET_ARG(gemm->kernel, 4, p->n);
    SET_ARG(gemm->kernel, 5, p->k);
    return status ? status : launch(gemm, gemm->kernel, across, down);
}
