// Tangled from the chapter "events"; edit it there.
#ifndef EVENTS_REFERENCE_H
#define EVENTS_REFERENCE_H

static float sample(const float *signal, int n, int i)
{
    if (i < 0)
        return signal[0];
    return signal[i < n ? i : n - 1];
}

// Adds `weight` times the moving average to `out`.
static void add_average(const float *signal, float *out, int n,
                        int radius, double weight)
{
    double sum = 0;
    for (int j = -radius; j < radius; j++)
        sum += sample(signal, n, j);
    for (int i = 0; i < n; i++) {
        sum += sample(signal, n, i + radius);
        out[i] += weight * sum / (2 * radius + 1);
        sum -= sample(signal, n, i - radius);
    }
}

#endif
