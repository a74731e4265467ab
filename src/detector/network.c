// Tangled from the chapter "detector"; edit it there.
#include "detector.h"

static void add(Network *net, int stage, const Launch *l)
{
    Harness *h = net->h;
    cl_kernel kernel = OWN(h, lesson_kernel(net->program, l->kernel));
    for (const Arg *a = l->args; a->role != ARG_NONE; a++)
        CL_CHECK(clSetKernelArg(kernel, a - l->args, a->size, a->data));
    size_t wanted = lesson_size(&h->cl, 8, 32, 64);
    size_t group = lesson_group_size(&h->cl, kernel, wanted);
    size_t row = round_up(l->range[0], group);
    net->step[net->steps++] =
        (Step){kernel, {row, l->range[1]}, {group, 1}, stage};
}
#define ADD(net, i, ...) add(net, i, &(Launch){.kernel = __VA_ARGS__})

static void add_block(Network *net, int i, int lanes)
{
    const Stage *s = &net->model[i];
    cl_int side = s[-1].side, depth = s[-1].channels;
    cl_int channels = s->channels, pooled = i < LAST_BLOCK;
    cl_mem in = net->out[i - 1], out = net->out[i];
    if (s->depthwise) {
        cl_mem taps = UPLOAD(net->h, s->depthwise, 9 * depth);
        ADD(net, i, "depthwise", {side * depth / lanes, side},
            .args = {VALUE(in), VALUE(net->work), VALUE(side),
                     VALUE(depth), VALUE(taps)});
        in = net->work;
    }
    if (i == LAST_BLOCK)
        out = BUFFER(net->h, float, stage_floats(s));
    cl_mem filter = UPLOAD(net->h, s->filter, depth * channels);
    cl_mem bias = UPLOAD(net->h, s->bias, channels);
    int vectors = channels / lanes, windows = (side + 1) / 2;
    ADD(net, i, "pointwise", {windows * vectors, windows},
        .args = {VALUE(in), VALUE(out), VALUE(side), VALUE(depth),
                 VALUE(channels), VALUE(pooled), VALUE(filter),
                 VALUE(bias)});
    if (i == LAST_BLOCK)
        ADD(net, i, "pool", {side * vectors, side},
            .args = {VALUE(out), VALUE(net->out[i]), VALUE(side),
                     VALUE(channels)});
}

Network network_open(Harness *h, const Picture *p, int n)
{
    const Stage *model = model_open(h, n), *stem = &model[STEM];
    Network net = {h, p, .model = model};
    int lanes = lesson_size(&h->cl, 4, 16, 4);
    net.program = OWN(h, lesson_build(
        &h->cl, "kernels/detector/network.cl",
        harness_text(h, "-DVEC=float%d -DLANES=%d", lanes, lanes)));
    net.pixels = BUFFER(h, cl_uchar, (size_t)p->width * p->height * 3);
    net.work = BUFFER(h, float, stage_floats(stem));
    net.grid = ZEROS(h, float, stage_floats(&model[HEAD]));
    for (int i = 0; i < STAGES; i++)
        net.out[i] = BUFFER(h, float, stage_floats(&model[i]));
    ADD(&net, RESIZE, "resize", {n, n},
        .args = {VALUE(net.pixels), VALUE(net.out[RESIZE]), VALUE(n),
                 VALUE(p->width), VALUE(p->height)});
    cl_mem filter = UPLOAD(h, stem->filter, 27 * 16);
    cl_mem bias = UPLOAD(h, stem->bias, 16);
    ADD(&net, STEM, "stem", {stem->side * 16 / lanes, stem->side},
        .args = {VALUE(net.out[RESIZE]), VALUE(net.out[STEM]), VALUE(n),
                 VALUE(filter), VALUE(bias)});
    for (int i = FIRST_BLOCK; i <= HEAD; i++)
        add_block(&net, i, lanes);
    return net;
}

// Fills net->grid. Adds each stage's time to `stage_ms`, unless NULL.
void network_run(const Network *net, double *stage_ms)
{
    const Lesson *cl = &net->h->cl;
    const Picture *p = net->picture;
    cl_event events[LAUNCHES];
    CL_CHECK(clEnqueueWriteBuffer(cl->queue, net->pixels, CL_FALSE, 0,
                                  (size_t)p->width * p->height * 3,
                                  p->pixels, 0, NULL, NULL));
    for (int i = 0; i < LAUNCHES; i++) {
        const Step *s = &net->step[i];
        CL_CHECK(clEnqueueNDRangeKernel(cl->queue, s->kernel, 2, NULL,
                                        s->global, s->local, 0, NULL,
                                        stage_ms ? &events[i] : NULL));
    }
    size_t bytes = stage_floats(&net->model[HEAD]) * sizeof(float);
    lesson_read(cl, net->out[HEAD], bytes, net->grid);
    for (int i = 0; stage_ms && i < LAUNCHES; i++)
        stage_ms[net->step[i].stage] += lesson_event_ms(events[i]);
}
