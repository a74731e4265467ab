// Tangled from the chapter "cpu-matmul"; edit it there.
kernel void strips(global const float *b, global float *packed, uint k,
                   uint n)
{
    uint s = get_global_id(0), p = get_global_id(1);
    for (uint j = 0, col = 8 * s; j < 8; j++, col++)
        packed[(s * k + p) * 8 + j] = col < n ? b[p * n + col] : 0;
}
