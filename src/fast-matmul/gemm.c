// Tangled from the chapter "fast-matmul"; edit it there.
#include "gemm.h"

const GemmSource gemm_sources[] = {
    {"naive", "naive", "kernels/fast-matmul/simple.cl"},
    {"tiles", "tiles", "kernels/fast-matmul/simple.cl"},
    {"registers", "registers", "kernels/fast-matmul/registers.cl"},
    {"larger", "registers", "kernels/fast-matmul/registers.cl"},
    {"packed", "packed", "kernels/fast-matmul/scalars.cl"},
    {"vectors", "vectors", "kernels/fast-matmul/packed.cl"},
    {"paired", "vectors", "kernels/fast-matmul/packed.cl"},
    {"buffered", "buffered", "kernels/fast-matmul/packed.cl"},
    {"queued", "queued", "kernels/fast-matmul/queued.cl"},
    {"ahead", "queued", "kernels/fast-matmul/queued.cl"},
    {"zigzag", "queued", "kernels/fast-matmul/queued.cl"},
    {"wider", "queued", "kernels/fast-matmul/queued.cl"},
    {"unpacked", "queued", "kernels/fast-matmul/queued.cl"},
    {"cpu_registers", "cpu_registers", "kernels/cpu-matmul/cpu.cl"},
    {"cpu_panels", "cpu_panels", "kernels/cpu-matmul/cpu.cl"},
    {"cpu_unrolled", "cpu_panels", "kernels/cpu-matmul/cpu.cl"}};

// choose-a-shape, from the chapter "cpu-matmul"
cl_uint gemm_lanes(const Lesson *cl)
{
    cl_ulong width = calls_device_number(
        &(Calls){.cl = *cl}, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    if (width >= 16)
        return 16;
    return width >= 8 ? 8 : 4;
}

static Shape cpu_shape(const Lesson *cl, int attempt)
{
    cl_uint lanes = gemm_lanes(cl);
    Shape s = {2048, 128, 1024, 6, lanes == 16 ? 64 : 2 * lanes};
    cl_ulong room = calls_device_number(&(Calls){.cl = *cl},
                                        CL_DEVICE_LOCAL_MEM_SIZE);
    if (room >> attempt >= 2 << 20)
        s.tile_n = 256;
    while (sizeof(float) * s.tile_n * s.depth > room >> attempt)
        s.depth /= 2;
    return s;
}

static Shape shape_for(const Lesson *cl, Version version, int attempt)
{
    Shape square[] = {{16, 16, 16, 1, 1}, {8, 8, 8, 1, 1},
                      {4, 4, 4, 1, 1}};
    Shape small[] = {{32, 64, 16, 4, 4}, {32, 32, 8, 4, 4},
                     {16, 16, 8, 2, 4}};
    Shape large[] = {{64, 128, 16, 8, 8}, {64, 64, 8, 8, 8},
                     {32, 32, 8, 4, 8}};
    if (version >= CPU_REGISTERS)
        return cpu_shape(cl, attempt);
    if (version <= TILES)
        return square[attempt];
    if (!cl->is_gpu)
        attempt = 2;
    if (version >= WIDER && attempt == 0)
        return (Shape){128, 128, 8, 8, 16};
    return version == REGISTERS ? small[attempt] : large[attempt];
}

Version gemm_best(const Lesson *cl, size_t m, size_t n)
{
    if (lesson_ptx_version(cl->device) < 80)
        return cl->is_gpu ? BUFFERED : CPU_UNROLLED;
    Shape s = shape_for(cl, UNPACKED, 0);
    size_t tiles = divide_up(m, s.tile_m) * divide_up(n, s.tile_n);
    size_t units = calls_device_number(&(Calls){.cl = *cl},
                                       CL_DEVICE_MAX_COMPUTE_UNITS);
    double room = round_up(tiles, 2 * units) * s.tile_m * s.tile_n;
    return m * n > 0.95 * room ? UNPACKED : BUFFERED;
}

cl_int gemm_build(Gemm *gemm, const Lesson *cl, Version version,
                  Shape s, bool is_quiet)
{
    *gemm = (Gemm){version, s, .x = 1, .y = 1};
    if (version < CPU_REGISTERS) {
        gemm->x = s.tile_n / s.item_n;
        gemm->y = s.tile_m / s.item_m;
    }
    Calls c = {.cl = *cl, .is_quiet = is_quiet};
    const GemmSource *source = &gemm_sources[version];
    calls_hold_program(&c, &gemm->held, source->path, NULL,
                       "-DTILE_M=%u -DTILE_N=%u -DDEPTH=%u -DITEM_M=%u "
                       "-DITEM_N=%u -DLANES=%u -DPAIRED=%d -DPTX=%d "
                       "-DAHEAD=%d -DZIGZAG=%d -DUNPACKED=%d -DUNROLL=%d",
                       s.tile_m, s.tile_n, s.depth, s.item_m, s.item_n,
                       gemm_lanes(cl), version >= PAIRED,
                       lesson_ptx_version(cl->device) >= 80,
                       version >= AHEAD, version >= ZIGZAG,
                       version == UNPACKED,
                       version == CPU_UNROLLED ? 4 : 1);
    gemm->problem = "does not build";
    if (!c.status)
        gemm->problem =
            calls_require_fit(&c, source->kernel, gemm->x * gemm->y);
    return calls_settle(&c, &gemm->held);
}

static cl_int open_version(Gemm *gemm, const Lesson *cl,
                           Version version)
{
    cl_int status = CL_OUT_OF_RESOURCES;
    for (int i = cl->is_simulator ? 2 : 0; i < 3 && status; i++)
        status = gemm_build(gemm, cl, version,
                            shape_for(cl, version, i), i < 2);
    return status;
}

Gemm gemm_open(const Lesson *cl, Version version)
{
    Gemm gemm;
    cl_int status = open_version(&gemm, cl, version);
    if (status == CL_OUT_OF_RESOURCES)
        lesson_skip("%s: %s", gemm_sources[version].name, gemm.problem);
    CL_CHECK_STATUS(status, "clBuildProgram");
    return gemm;
}

cl_int fast_gemm_open(Gemm *gemm, cl_command_queue queue)
{
    Calls c = calls_on(queue);
    *gemm = (Gemm){0};
    Version best = c.cl.is_gpu ? BUFFERED : CPU_UNROLLED;
    return c.status ? c.status : open_version(gemm, &c.cl, best);
}

void gemm_close(Gemm *gemm)
{
    held_release(&gemm->held);
}

static void require_matrix(Calls *c, cl_mem matrix, cl_ulong count)
{
    calls_require(c, count > 0 && count <= INT32_MAX, CL_INVALID_VALUE);
    calls_require_room(c, matrix, count * sizeof(float));
}

cl_int gemm_enqueue(Gemm *gemm, const Product *product)
{
    Calls c = calls_with(&gemm->held);
    Product p = *product;
    require_matrix(&c, p.a, (cl_ulong)p.m * p.k);
    require_matrix(&c, p.b, (cl_ulong)p.k * p.n);
    require_matrix(&c, p.c, (cl_ulong)p.m * p.n);
    size_t cores = calls_device_number(&c, CL_DEVICE_MAX_COMPUTE_UNITS);
    if (c.status)
        return c.status;

    // launch-a-product
    Shape s = gemm->shape;
    bool by_block = gemm->version == CPU_REGISTERS;
    size_t across = divide_up(p.n, by_block ? s.item_n : s.tile_n);
    size_t down = divide_up(p.m, by_block ? s.item_m : s.tile_m);
    if (gemm->version >= CPU_PANELS)
        down = divide_up(round_up(across * down, cores), across);
    if (gemm->version >= PACKED && gemm->version <= UNPACKED) {
        // pack-both
        size_t steps = divide_up(p.k, s.depth), k = steps * s.depth;
        size_t a = down * s.tile_m * k, b = across * s.tile_n * k;
        calls_require(&c, a <= INT32_MAX && b <= INT32_MAX,
                      CL_INVALID_VALUE);
        cl_mem *packed = gemm->held.buffers;
        calls_reserve(&c, &packed[0], a * sizeof(float));
        ENQUEUE(&c, "pack_a", {steps, down}, {gemm->x, gemm->y},
                {VALUE(p.a), VALUE(packed[0]), VALUE(p.m), VALUE(p.k)});
        p.a = packed[0];
        if (gemm->version != UNPACKED || p.n % s.tile_n || p.k % s.depth) {
            calls_reserve(&c, &packed[1], b * sizeof(float));
            ENQUEUE(&c, "pack_b", {across, steps}, {gemm->x, gemm->y},
                    {VALUE(p.b), VALUE(packed[1]), VALUE(p.k), VALUE(p.n)});
            p.b = packed[1];
        }
    }
    ENQUEUE(&c, gemm_sources[gemm->version].kernel, {across, down},
            {gemm->x, gemm->y}, {VALUE(p.a), VALUE(p.b), VALUE(p.c),
                                 VALUE(p.m), VALUE(p.n), VALUE(p.k)});

    return c.status;
}
