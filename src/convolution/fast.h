// Tangled from the chapter "convolution"; edit it there.
#ifndef CONVOLUTION_FAST_H
#define CONVOLUTION_FAST_H

#include "layer.h"

typedef struct {
    int tiles, in, out;
} Padded;

static inline Padded padded_sizes(Shape s, size_t group)
{
    if (s.size != 3 || s.stride != 1)
        lesson_fail("Winograd needs 3x3 filters and stride 1");
    size_t tiles = s.batch * divide_up(s.out_height, 4) *
                   divide_up(s.out_width, 4);
    return (Padded){round_up(tiles, group), round_up(s.in_channels, 16),
                    round_up(s.out_channels, 64)};
}

#endif
