// Tangled from the chapter "half"; edit it there.
kernel void average(global const half *frames, global half *mean,
                    uint n, uint count)
{
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    float sum = 0;
    for (uint f = 0; f < count; f++)
        sum += vload_half(f * n + i, frames);
    vstore_half(sum / count, i, mean);
}
