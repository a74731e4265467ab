// Tangled from the chapter "half"; edit it there.
kernel void average(global const half *frames, global half *mean,
                    uint n, uint count)
{
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    vstore_half(0.0f, i, mean);
    for (uint f = 0; f < count; f++) {
        float pixel = vload_half(f * n + i, frames);
        vstore_half(vload_half(i, mean) + pixel, i, mean);
    }
    vstore_half(vload_half(i, mean) / count, i, mean);
}
