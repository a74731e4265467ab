// Tangled from the chapter "detector"; edit it there.
#ifndef DETECTOR_DETECTOR_H
#define DETECTOR_DETECTOR_H

#include "harness.h"
#include "picture.h"

enum { RESIZE, STEM, FIRST_BLOCK, LAST_BLOCK = 6, HEAD, STAGES };

// The head has 25 channels. Zeros pad them to whole vectors.
enum { HEAD_CHANNELS = 25, CELL_FLOATS = 32, MAX_CHANNELS = 512 };

typedef struct {
    int side, channels;               // of this stage's output
    float *depthwise, *filter, *bias; // NULL where it has none
} Stage;

static inline size_t stage_floats(const Stage *s)
{
    return (size_t)s->side * s->side * s->channels;
}

enum { LAUNCHES = 14 };

typedef struct {
    cl_kernel kernel; // with its arguments set
    size_t global[2], local[2];
    int stage;
} Step;

typedef struct {
    Harness *h;
    const Picture *picture;
    const Stage *model;
    cl_program program;
    cl_mem pixels, out[STAGES], work;
    Step step[LAUNCHES];
    int steps;
    float *grid;
} Network;

const Stage *model_open(Harness *h, int n);
void plain_stage(const Stage *model, int stage, const Picture *picture,
                 float *const out[STAGES], float *work);
Network network_open(Harness *h, const Picture *p, int n);
void network_run(const Network *net, double *stage_ms);

#endif
