// Tangled from the chapter "detector"; edit it there.
#ifndef DETECTOR_FACES_H
#define DETECTOR_FACES_H

#include "detector.h"

enum { ANCHORS = 5, MAX_N = 1024, MAX_FACES = 32 * 32 * ANCHORS };

typedef struct {
    float score, left, top, width, height;
} Face;

static float sigmoid(float x)
{
    return 1 / (1 + expf(-x));
}

// `cell` is a cell's side, in pixels of the picture.
static Face decode(const float *guess, int anchor, int column, int row,
                   float cell)
{
    static const float sizes[ANCHORS][2] = {
        {1.603231f, 2.094468f}, {6.041143f, 7.080126f},
        {2.882459f, 3.518061f}, {4.266906f, 5.178857f},
        {9.041765f, 10.66308f}};
    float x = ((float)column + sigmoid(guess[0])) * cell;
    float y = ((float)row + sigmoid(guess[1])) * cell;
    float width = expf(guess[2]) * sizes[anchor][0] * cell;
    float height = expf(guess[3]) * sizes[anchor][1] * cell;
    return (Face){sigmoid(guess[4]), x - width / 2, y - height / 2,
                  width, height};
}

static float overlap(const Face *a, const Face *b)
{
    float width = fminf(a->left + a->width, b->left + b->width) -
                  fmaxf(a->left, b->left);
    float height = fminf(a->top + a->height, b->top + b->height) -
                   fmaxf(a->top, b->top);
    float both = fmaxf(width, 0) * fmaxf(height, 0);
    return both / (a->width * a->height + b->width * b->height - both);
}

static int best_first(const void *a, const void *b)
{
    float x = ((const Face *)a)->score, y = ((const Face *)b)->score;
    return (x < y) - (x > y);
}

// Moves the surviving faces to the front, and returns their number.
static int suppress(Face *faces, int count)
{
    qsort(faces, count, sizeof *faces, best_first);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        bool repeats = false;
        for (int j = 0; j < kept; j++)
            repeats = repeats || overlap(&faces[i], &faces[j]) > 0.4f;
        if (!repeats)
            faces[kept++] = faces[i];
    }
    return kept;
}

static int find_faces(const float *grid, int cells, const Picture *p,
                      Face faces[MAX_FACES])
{
    int square = p->width > p->height ? p->width : p->height, count = 0;
    for (int i = 0; i < cells * cells; i++)
        for (int anchor = 0; anchor < ANCHORS; anchor++) {
            int at = i * CELL_FLOATS + 5 * anchor;
            Face face = decode(grid + at, anchor, i % cells, i / cells,
                               (float)square / (float)cells);
            if (face.score > 0.5f)
                faces[count++] = face;
        }
    return suppress(faces, count);
}

#endif
