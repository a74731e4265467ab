// Tangled from the chapter "matmul"; edit it there.
kernel void four_rows(global const float *a, global const float *b,
                      global float *c, uint M, uint N, uint K)
{
    uint col = get_global_id(0), top = 4 * get_global_id(1);
    if (top >= M || col >= N)
        return;
    uint4 at = min(top + (uint4)(0, 1, 2, 3), M - 1) * K;
    float4 sum = 0;
    for (uint k = 0; k < K; k++, at += 1)
        sum += (float4)(a[at.x], a[at.y], a[at.z], a[at.w]) *
               b[k * N + col];
    float sums[4] = {sum.x, sum.y, sum.z, sum.w};
    for (uint i = 0; i < 4 && top + i < M; i++)
        c[(top + i) * N + col] = sums[i];
}
