// Tangled from the chapter "atomics"; edit it there.
#define BINS 256

// The host sets the bins to zero before each of these kernels.
kernel void histogram_v1_global(global const uchar *data,
                                global uint *bins, uint n)
{
    for (uint i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&bins[data[i]]);
}

kernel void histogram_v2_local(global const uchar *data,
                               global uint *bins, uint n)
{
    local uint copy[BINS];
    uint lid = get_local_id(0), size = get_local_size(0);
    for (uint b = lid; b < BINS; b += size)
        copy[b] = 0;
    // Every bin is cleared before anyone counts.
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&copy[data[i]]);
    // All counting is over before anyone merges.
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint b = lid; b < BINS; b += size)
        if (copy[b] > 0)
            atomic_add(&bins[b], copy[b]);
}

kernel void histogram_v3_private(global const uchar *data,
                                 global uint *bins, uint n)
{
    uint copy[BINS] = {0};
    uint share = n / get_global_size(0) + 1;
    uint begin = get_global_id(0) * share, end = min(begin + share, n);
    for (uint i = begin; i < end; i++)
        copy[data[i]]++;
    for (uint b = 0; b < BINS; b++)
        if (copy[b] > 0)
            atomic_add(&bins[b], copy[b]);
}
