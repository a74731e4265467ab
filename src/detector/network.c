// Tangled from the chapter "detector"; edit it there.
#include "detector.h"

enum { LAUNCHES = 14, MAX_BUFFERS = 32 };

typedef struct {
    cl_kernel kernel;
    size_t global[2], local[2];
    int stage;
} Launch;

struct Network {
    const Lesson *cl;
    const Model *model;
    const Picture *picture;
    cl_program program;
    cl_mem pixels, out[STAGES], work[2], owned[MAX_BUFFERS];
    Launch launch[LAUNCHES];
    int buffers, launches;
};

static int lanes(const Lesson *cl)
{
    return (int)lesson_size(cl, 4, 16, 4);
}

cl_program network_build(const Lesson *cl)
{
    char options[64];
    snprintf(options, sizeof options, "-DVEC=float%d -DLANES=%d",
             lanes(cl), lanes(cl));
    return lesson_build(cl, "kernels/detector/network.cl", options);
}

static cl_mem floats(Network *net, size_t count, const float *data)
{
    cl_mem buffer = lesson_buffer(net->cl, count * sizeof *data, data);
    net->owned[net->buffers++] = buffer;
    return buffer;
}

typedef struct {
    const char *kernel;
    int side, vectors; // of the NDRange
    cl_mem in, out, filter, bias;
    int count;
    cl_int numbers[4];
} Step;

static void add(Network *net, int stage, Step step)
{
    cl_kernel kernel = lesson_kernel(net->program, step.kernel);
    SET_ARG(kernel, 0, step.in);
    SET_ARG(kernel, 1, step.out);
    for (int i = 0; i < step.count; i++)
        SET_ARG(kernel, 2 + i, step.numbers[i]);
    if (step.filter)
        SET_ARG(kernel, 2 + step.count, step.filter);
    if (step.bias)
        SET_ARG(kernel, 3 + step.count, step.bias);
    size_t wanted = lesson_size(net->cl, 8, 32, 64);
    size_t group = lesson_group_size(net->cl, kernel, wanted);
    size_t row = round_up((size_t)step.side * step.vectors, group);
    net->launch[net->launches++] =
        (Launch){kernel, {row, step.side}, {group, 1}, stage};
}

static void add_block(Network *net, int i, cl_mem filter, cl_mem bias)
{
    const Stage *s = &net->model->stage[i];
    int side = s[-1].side, depth = s[-1].channels;
    int vectors = s->channels / lanes(net->cl);
    cl_mem in = net->out[i - 1];
    cl_mem out = i == LAST_BLOCK ? net->work[1] : net->out[i];
    if (s->depthwise) {
        cl_mem taps = floats(net, 9 * (size_t)depth, s->depthwise);
        add(net, i, (Step){"depthwise", side, depth / lanes(net->cl),
                           in, net->work[0], taps, NULL,
                           2, {side, depth}});
        in = net->work[0];
    }
    add(net, i, (Step){"pointwise", (side + 1) / 2, vectors,
                       in, out, filter, bias,
                       4, {side, depth, s->channels, i < LAST_BLOCK}});
    if (i == LAST_BLOCK)
        add(net, i, (Step){"pool", side, vectors,
                           out, net->out[i], NULL, NULL,
                           2, {side, s->channels}});
}

static void add_stage(Network *net, int i)
{
    const Stage *s = &net->model->stage[i];
    const Picture *p = net->picture;
    net->out[i] = floats(net, stage_floats(s), NULL);
    if (i == RESIZE) {
        add(net, i, (Step){"resize", s->side, 1,
                           net->pixels, net->out[i], NULL, NULL,
                           3, {s->side, p->width, p->height}});
        return;
    }
    size_t depth = i == STEM ? 27 : s[-1].channels;
    cl_mem filter = floats(net, depth * s->channels, s->filter);
    cl_mem bias = floats(net, s->channels, s->bias);
    if (i == STEM)
        add(net, i, (Step){"stem", s->side, 16 / lanes(net->cl),
                           net->out[RESIZE], net->out[i], filter, bias,
                           1, {s[-1].side}});
    else
        add_block(net, i, filter, bias);
}

Network *network_open(const Lesson *cl, cl_program program,
                      const Model *model, const Picture *picture)
{
    Network *net = host_alloc(1, sizeof *net);
    *net = (Network){.cl = cl, .model = model, .picture = picture,
                     .program = program};
    size_t bytes = (size_t)picture->width * picture->height * 3;
    net->pixels = lesson_buffer(cl, bytes, NULL);
    const Stage *stage = model->stage;
    net->work[0] = floats(net, stage_floats(&stage[STEM]), NULL);
    net->work[1] = floats(net, stage_floats(&stage[LAST_BLOCK]), NULL);
    for (int i = 0; i < STAGES; i++)
        add_stage(net, i);
    return net;
}

void network_read(const Network *net, int stage, float *values)
{
    size_t count = stage_floats(&net->model->stage[stage]);
    lesson_read(net->cl, net->out[stage], count * sizeof *values,
                values);
}

void network_run(Network *net, float *grid, double *stage_ms)
{
    cl_command_queue queue = net->cl->queue;
    const Picture *p = net->picture;
    cl_event events[LAUNCHES];
    CL_CHECK(clEnqueueWriteBuffer(queue, net->pixels, CL_FALSE, 0,
                                  (size_t)p->width * p->height * 3,
                                  p->pixels, 0, NULL, NULL));
    for (int i = 0; i < LAUNCHES; i++) {
        const Launch *l = &net->launch[i];
        CL_CHECK(clEnqueueNDRangeKernel(queue, l->kernel, 2, NULL,
                                        l->global, l->local, 0, NULL,
                                        stage_ms ? &events[i] : NULL));
    }
    network_read(net, HEAD, grid);
    for (int i = 0; stage_ms && i < LAUNCHES; i++)
        stage_ms[net->launch[i].stage] += lesson_event_ms(events[i]);
}

void network_close(Network *net)
{
    while (net->launches > 0)
        CL_CHECK(clReleaseKernel(net->launch[--net->launches].kernel));
    while (net->buffers > 0)
        CL_CHECK(clReleaseMemObject(net->owned[--net->buffers]));
    CL_CHECK(clReleaseMemObject(net->pixels));
    free(net);
}
