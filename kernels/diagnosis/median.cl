// Tangled from the chapter "diagnosis"; edit it there.
// One work-item finds the median of 25 samples in a row.
kernel void median_v1(global const float *in, global float *out, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float sorted[25];
    for (int k = 0; k < 25; k++) {
        float x = in[i + k];
        int j = k;
        for (; j > 0 && sorted[j - 1] > x; j--)
            sorted[j] = sorted[j - 1];
        sorted[j] = x;
    }
    out[i] = sorted[12];
}

// The same loads and store, with the sorting left out.
kernel void only_loads(global const float *in, global float *out,
                       uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float largest = in[i];
#pragma unroll
    for (int k = 1; k < 25; k++)
        largest = fmax(largest, in[i + k]);
    out[i] = largest;
}

kernel void median_v2(global const float *in, global float *out, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float sorted[25];
#pragma unroll
    for (int k = 0; k < 25; k++) {
        float x = in[i + k];
#pragma unroll
        for (int j = 0; j < k; j++) {
            float larger = fmax(sorted[j], x);
            sorted[j] = fmin(sorted[j], x);
            x = larger;
        }
        sorted[k] = x;
    }
    out[i] = sorted[12];
}
