// Tangled from the chapter "autotune"; edit it there.
#ifndef AUTOTUNE_TUNER_H
#define AUTOTUNE_TUNER_H

#include "../fast-matmul/trial.h"
#include "climb.h"

typedef struct {
    const Lesson *cl;
    Version version;
    Trial trial;
} Job;

enum { TILE_M, TILE_N, DEPTH, ITEM_M, ITEM_N };
extern const Space products;
Shape shape_of(Setting setting);
Verdict judge_built(Gemm *gemm, Trial *trial);
Verdict judge_product(Setting setting, void *job);

enum { PATH_BYTES = 4096 };
void store_path(char path[PATH_BYTES], const Job *job);
bool store_load(const char *path, Setting *setting);
void store_save(const char *path, Setting setting);

#endif
