// Tangled from the chapter "attention"; edit it there.
#ifndef ATTENTION_FAST_H
#define ATTENTION_FAST_H

#include "calls.h"

typedef struct {
    Held held;
    cl_mem maps;
    size_t token_bytes, rows; // a group has two work-items for each row
} FastAttention;

// Each buffer holds [heads][n][width], in less than 4 GiB.
typedef struct {
    cl_mem q, k, v, out;
    cl_uint heads, n, causal;
} Heads;

typedef enum { IN_FLOATS, IN_HALVES, IN_HALVES_PORTABLY } Storage;

// The local memory of a group that takes this many queries.
static inline size_t tile_bytes(size_t rows, size_t width)
{
    size_t pitch = width / 4 | 1;
    return 16 * (rows * (pitch + 9 + 2) + 2 * 32 * pitch);
}

static inline void fast_attention_close(FastAttention *f)
{
    held_release(&f->held);
}

static inline cl_int open_blocks(FastAttention *f, cl_uint width,
                                 bool halves, size_t down)
{
    Calls c = {.cl = f->held.cl};
    f->rows = 4 * down;
    cl_ulong room = calls_device_number(&c, CL_DEVICE_LOCAL_MEM_SIZE);
    calls_require(&c, tile_bytes(f->rows, width) <= room,
                  CL_OUT_OF_RESOURCES);
    calls_hold_program(&c, &f->held, "kernels/attention/blocks.cl",
                       NULL, "-DWIDTH=%u -DHALF=%d -DDOWN=%zu -DMINE=4",
                       width, halves, down);
    calls_require_fit(&c, "attention_v3_blocks", 2 * f->rows);
    return calls_settle(&c, &f->held);
}

static inline bool open_hopper(FastAttention *f, bool overlap,
                               bool lazy)
{
    Calls c = {.cl = f->held.cl, .is_quiet = true};
    f->rows = 128;
    calls_hold_program(&c, &f->held, "kernels/attention/hopper.cl",
                       NULL, "-DOVERLAP=%d -DLAZY=%d", overlap, lazy);
    f->maps = calls_hold_buffer(&c, &f->held, 3 * 128);
    return calls_settle(&c, &f->held) == CL_SUCCESS;
}

static inline cl_int fast_attention_open(FastAttention *f,
                                         cl_command_queue queue,
                                         cl_uint width, Storage storage)
{
    Calls c = calls_on(queue);
    calls_require(&c, width > 0 && width % 4 == 0, CL_INVALID_VALUE);
    bool halves = storage != IN_FLOATS;
    *f = (FastAttention){.held.cl = c.cl,
                         .token_bytes = width * (halves ? 2 : 4)};
    if (c.status ||
        (storage == IN_HALVES && width == 128 &&
         lesson_ptx_version(c.cl.device) == 90 &&
         open_hopper(f, true, true)))
        return c.status;
    cl_int status = CL_OUT_OF_RESOURCES;
    for (size_t down = c.cl.is_simulator ? 4 : 16;
         down > 0 && status == CL_OUT_OF_RESOURCES; down /= 2)
        status = open_blocks(f, width, halves, down);
    return status;
}

// Enqueues the attention of every head, and does not wait.
static inline cl_int fast_attention(const FastAttention *f,
                                    const Heads *h)
{
    if (!f->held.program)
        return CL_INVALID_KERNEL;
    Calls c = calls_with(&f->held);
    cl_ulong all = (cl_ulong)h->heads * h->n;
    calls_require(&c, all > 0 && all <= UINT32_MAX / f->token_bytes,
                  CL_INVALID_VALUE);
    const cl_mem buffers[] = {h->q, h->k, h->v, h->out};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        calls_require_room(&c, buffers[i], all * f->token_bytes);
    size_t groups = divide_up(h->n, f->rows), group = 2 * f->rows;
    cl_uint tokens = all;
    if (f->maps) {
        ENQUEUE(&c, "make_maps", {1}, {96},
                {VALUE(f->maps), VALUE(h->q), VALUE(h->k), VALUE(h->v),
                 VALUE(tokens)});
        ENQUEUE(&c, "attention_v4_hopper", {groups, h->heads},
                {group, 1},
                {VALUE(f->maps), VALUE(h->out), VALUE(h->n),
                 VALUE(h->causal)});
    } else {
        ENQUEUE(&c, "attention_v3_blocks", {groups, h->heads},
                {group, 1},
                {VALUE(h->q), VALUE(h->k), VALUE(h->v), VALUE(h->out),
                 VALUE(h->n), VALUE(h->causal)});
    }
    return c.status;
}

#endif
