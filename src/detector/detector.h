// Tangled from the chapter "detector"; edit it there.
#ifndef DETECTOR_DETECTOR_H
#define DETECTOR_DETECTOR_H

#include "lesson.h"
#include "picture.h"

enum { RESIZE, STEM, FIRST_BLOCK, LAST_BLOCK = 6, HEAD, STAGES };

// The head has 25 channels. Zeros pad them to whole vectors.
enum { HEAD_CHANNELS = 25, CELL_FLOATS = 32, MAX_CHANNELS = 512 };

typedef struct {
    int side, channels;               // of this stage's output
    float *depthwise, *filter, *bias; // NULL where it has none
} Stage;

typedef struct {
    Stage stage[STAGES];
} Model;

static inline size_t stage_floats(const Stage *s)
{
    return (size_t)s->side * s->side * s->channels;
}

// model.c. Skips without the weights, and fails if they are damaged.
Model model_open(int n);
void model_close(Model *model);

// plain.c. `work` has room for n * n * 24 floats.
void plain_stage(const Model *model, int stage, const Picture *picture,
                 float *const out[STAGES], float *work);

// network.c. `stage_ms` may be NULL.
typedef struct Network Network;
cl_program network_build(const Lesson *cl);
Network *network_open(const Lesson *cl, cl_program program,
                      const Model *model, const Picture *picture);
void network_run(Network *net, float *grid, double *stage_ms);
void network_read(const Network *net, int stage, float *values);
void network_close(Network *net);

#endif
