// Tangled from the chapter "fast-matmul"; edit it there.
#define ITEMS_X (TILE_N / ITEM_N)
#define ITEMS_Y (TILE_M / ITEM_M)
#define ITEMS (ITEMS_X * ITEMS_Y)
#define GROUP __attribute__((reqd_work_group_size(ITEMS_X, ITEMS_Y, 1)))
#define EACH(i, count) \
    _Pragma("unroll") for (uint i = 0; i < (count); i++)

#if TILE_M % ITEM_M || TILE_N % ITEM_N
#error "a tile must hold a whole number of blocks"
#endif

// An element of a row-major matrix, or zero beyond its edges.
float element(global const float *matrix, uint rows, uint cols,
              uint row, uint col)
{
    return row < rows && col < cols ? matrix[row * cols + col] : 0;
}

// One work-item computes ITEM_M x ITEM_N results.
kernel GROUP void registers(global const float *a,
                            global const float *b, global float *c,
                            uint m, uint n, uint k)
{
    local float a_tile[TILE_M][DEPTH], b_tile[DEPTH][TILE_N];

    // where-am-i
    uint x = get_local_id(0), y = get_local_id(1);
    uint id = y * ITEMS_X + x;
    uint row0 = get_group_id(1) * TILE_M;
    uint col0 = get_group_id(0) * TILE_N;

    float sum[ITEM_M][ITEM_N] = {{0}}, down[ITEM_M], across[ITEM_N];
    for (uint k0 = 0; k0 < k; k0 += DEPTH) {
        // load-with-guards
        for (uint e = id; e < TILE_M * DEPTH; e += ITEMS)
            a_tile[e / DEPTH][e % DEPTH] =
                element(a, m, k, row0 + e / DEPTH, k0 + e % DEPTH);
        for (uint e = id; e < DEPTH * TILE_N; e += ITEMS)
            b_tile[e / TILE_N][e % TILE_N] =
                element(b, k, n, k0 + e / TILE_N, col0 + e % TILE_N);

        barrier(CLK_LOCAL_MEM_FENCE); // written before being read
        EACH(p, DEPTH) {
            EACH(i, ITEM_M) down[i] = a_tile[y + i * ITEMS_Y][p];
            EACH(j, ITEM_N) across[j] = b_tile[p][x + j * ITEMS_X];
            EACH(i, ITEM_M) EACH(j, ITEM_N)
                sum[i][j] += down[i] * across[j];
        }
        barrier(CLK_LOCAL_MEM_FENCE); // read before being overwritten
    }

    // store-with-guards
    EACH(i, ITEM_M) EACH(j, ITEM_N) {
        uint row = row0 + y + i * ITEMS_Y, col = col0 + x + j * ITEMS_X;
        if (row < m && col < n)
            c[row * n + col] = sum[i][j];
    }
}
