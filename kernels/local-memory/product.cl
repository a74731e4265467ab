// Tangled from the chapter "local-memory"; edit it there.
// Built with -DCOUNT=1, a kernel stores its number of loads in place of
// its sum. With 0, the compiler drops the unused counter.
#define LOAD(element) (loads++, (element))
#define RESULT (COUNT ? loads : sum)

// One work-item computes one element of C. Any M, N and K.
kernel void product_v1_direct(global const float *a,
                              global const float *b, global float *c,
                              uint M, uint N, uint K)
{
    uint col = get_global_id(0), row = get_global_id(1), loads = 0;
    if (row >= M || col >= N)
        return;
    float sum = 0;
    for (uint k = 0; k < K; k++) {
        float from_a = LOAD(a[row * K + k]);
        sum += from_a * LOAD(b[k * N + col]);
    }
    c[row * N + col] = RESULT;
}

// The same, in work-groups of TILE by TILE.
kernel void product_v2_tiled(global const float *a,
                             global const float *b, global float *c,
                             uint M, uint N, uint K)
{
    local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    uint x = get_local_id(0), y = get_local_id(1);
    uint col = get_global_id(0), row = get_global_id(1), loads = 0;
    float sum = 0;
    for (uint base = 0; base < K; base += TILE) {
        // load-a-pair-of-tiles
        bool in_a = row < M && base + x < K, in_b = base + y < K && col < N;
        a_tile[y][x] = in_a ? LOAD(a[row * K + base + x]) : 0;
        b_tile[y][x] = in_b ? LOAD(b[(base + y) * N + col]) : 0;
        // Both tiles are full before anyone reads them.
        barrier(CLK_LOCAL_MEM_FENCE);

        // multiply-the-tiles
        for (uint k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        // Everyone has read these tiles before the next step overwrites them.
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < M && col < N)
        c[row * N + col] = RESULT;
}
