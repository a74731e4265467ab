// Tangled from the chapter "stencil"; edit it there.
kernel void twice(global const float *in, global float *out, uint n)
{
    local float tile[64 + 4];
    uint i = get_global_id(0), x = get_local_id(0);
    uint size = get_local_size(0), first = i - x;
    for (uint cell = x; cell < size + 4; cell += size)
        tile[cell] = in[(first + cell + 2 * n - 2) % n];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        out[i] = (tile[x] + 4 * tile[x + 1] + 6 * tile[x + 2] +
                  4 * tile[x + 3] + tile[x + 4]) / 16;
}
