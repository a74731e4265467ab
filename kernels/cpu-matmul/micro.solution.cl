// Tangled from the chapter "cpu-matmul"; edit it there.
kernel void micro(global const float *a, global const float *strip,
                  global float *c, uint k)
{
    uint row = 4 * get_global_id(0);
    float8 sum[4] = {0, 0, 0, 0};
    for (uint p = 0; p < k; p++) {
        float8 across = vload8(p, strip);
        for (uint i = 0; i < 4; i++)
            sum[i] += a[(row + i) * k + p] * across;
    }
    for (uint i = 0; i < 4; i++)
        vstore8(sum[i], row + i, c);
}
