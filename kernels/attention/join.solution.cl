// Tangled from the chapter "attention"; edit it there.
kernel void join(global const float *top, global const float *total,
                 global const float *sum, global float *out, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float most = -FLT_MAX, all = 0, mixed = 0;
    for (uint p = 0; p < 5; p++)
        most = fmax(most, top[p * n + i]);
    for (uint p = 0; p < 5; p++) {
        float fade = exp(top[p * n + i] - most);
        all += fade * total[p * n + i];
        mixed += fade * sum[p * n + i];
    }
    out[i] = mixed / all;
}
