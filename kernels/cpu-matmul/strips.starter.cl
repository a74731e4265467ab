// Tangled from the chapter "cpu-matmul"; edit it there.
kernel void strips(global const float *b, global float *packed, uint k,
                   uint n)
{
    uint s = get_global_id(0), p = get_global_id(1);
    packed[p * 8] = b[p * n];
}
