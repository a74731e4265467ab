// Tangled from the chapter "matmul"; edit it there.
kernel void four_rows(global const float *a, global const float *b,
                      global float *c, uint M, uint N, uint K)
{
    uint col = get_global_id(0), top = 4 * get_global_id(1);
    if (top >= M || col >= N)
        return;
    float sum = 0;
    for (uint k = 0; k < K; k++)
        sum += a[top * K + k] * b[k * N + col];
    c[top * N + col] = sum;
}
