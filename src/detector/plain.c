// Tangled from the chapter "detector"; edit it there.
#include "detector.h"

static float level(const Picture *p, int x, int y, int c)
{
    bool inside = x < p->width && y < p->height;
    return inside ? (float)p->pixels[(y * p->width + x) * 3 + c] : 0;
}

static void resize(const Picture *p, int n, float *out)
{
    const float mean[] = {117.001f, 114.697f, 97.404f};
    int square = p->width > p->height ? p->width : p->height;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) {
            int x0 = x * square / n, x1 = x0 + (x0 + 1 < square);
            int y0 = y * square / n, y1 = y0 + (y0 + 1 < square);
            float fx = (float)(x * square % n) / (float)n;
            float fy = (float)(y * square % n) / (float)n;
            for (int c = 0; c < 3; c++) {
                float top = level(p, x0, y0, c) * (1 - fx) +
                            level(p, x1, y0, c) * fx;
                float low = level(p, x0, y1, c) * (1 - fx) +
                            level(p, x1, y1, c) * fx;
                *out++ = (top + (low - top) * fy - mean[c]) / 255;
            }
        }
}

// A full layer without padding, plus bias. `side` is the input's.
static inline void convolve(const float *in, int side, int depth,
                            int size, int channels, const Stage *s,
                            float *out)
{
    int out_side = side - size + 1;
    for (int y = 0; y < out_side; y++)
        for (int x = 0; x < out_side; x++, out += channels) {
            const float *w = s->filter;
            float sum[MAX_CHANNELS];
            for (int o = 0; o < channels; o++)
                sum[o] = s->bias[o];
            for (int dy = 0; dy < size; dy++) {
                int at = ((y + dy) * side + x) * depth;
                for (int k = 0; k < size * depth; k++, w += channels)
#pragma GCC unroll 4
                    for (int o = 0; o < channels; o++)
                        sum[o] += in[at + k] * w[o];
            }
            for (int o = 0; o < channels; o++)
                out[o] = sum[o];
        }
}

static void depthwise(const float *restrict in, int side, int channels,
                      const float *restrict filter, float *restrict out)
{
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++, out += channels) {
            memset(out, 0, channels * sizeof *out);
            for (int tap = 0; tap < 9; tap++) {
                int iy = y + tap / 3 - 1, ix = x + tap % 3 - 1;
                if (iy < 0 || iy >= side || ix < 0 || ix >= side)
                    continue;
                int at = (iy * side + ix) * channels;
                for (int c = 0; c < channels; c++)
                    out[c] += in[at + c] * filter[tap * channels + c];
            }
        }
}

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static void pool_and_activate(const float *restrict in, int side,
                              int stride, const Stage *s,
                              float *restrict out)
{
    int channels = s->channels;
    for (int y = 0; y < side; y += stride)
        for (int x = 0; x < side; x += stride, out += channels) {
            int at = (y * side + x) * channels;
            int right = x + 1 < side ? channels : 0;
            int down = y + 1 < side ? side * channels : 0;
            for (int c = 0; c < channels; c++) {
                const float *p = in + at + c;
                float best = larger(larger(p[0], p[right]),
                                    larger(p[down], p[down + right]));
                out[c] = larger(best, 0.1f * best);
            }
        }
}

// `work` has room for n * n * 24 floats.
void plain_stage(const Stage *model, int stage, const Picture *picture,
                 float *const out[STAGES], float *work)
{
    const Stage *s = &model[stage];
    if (stage == RESIZE) {
        resize(picture, s->side, out[stage]);
        return;
    }
    const float *in = out[stage - 1];
    int side = s[-1].side, depth = s[-1].channels;
    if (stage == STEM) {
        convolve(in, side, depth, 3, 16, s, work);
        pool_and_activate(work, side - 2, 2, s, out[stage]);
    } else if (stage == HEAD) {
        convolve(in, side, depth, 1, CELL_FLOATS, s, out[stage]);
    } else {
        float *mixed = work + stage_floats(s - 1);
        depthwise(in, side, depth, s->depthwise, work);
        convolve(work, side, depth, 1, s->channels, s, mixed);
        pool_and_activate(mixed, side, stage == LAST_BLOCK ? 1 : 2, s,
                          out[stage]);
    }
}
