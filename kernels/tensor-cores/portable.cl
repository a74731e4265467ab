// Tangled from the chapter "tensor-cores"; edit it there.
// shape, from the chapter "fast-matmul"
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

#if INT8
typedef int Sum;
typedef int2 Sum2;
#else
typedef float Sum;
typedef float2 Sum2;
#endif

// Element p of a row. Rows past the edge repeat the last one.
Sum widen(global const uint4 *matrix, uint rows, uint chunks, uint row,
          uint p)
{
    matrix += (row < rows ? row : rows - 1) * chunks;
#if INT8
    return ((global const char *)matrix)[p];
#else
    return vload_half(p, (global const half *)matrix);
#endif
}

// One work-item computes ITEM_M x ITEM_N results. DEPTH divides 32.
kernel GROUP void portable(global const uint4 *a,
                           global const uint4 *bt, global Sum *c,
                           uint m, uint n, uint chunks)
{
    local Sum a_tile[TILE_M][DEPTH + 1], b_tile[TILE_N][DEPTH + 1];

    // where-am-i, from the chapter "fast-matmul"
    uint x = get_local_id(0), y = get_local_id(1);
    uint id = y * ITEMS_X + x;
    uint row0 = get_group_id(1) * TILE_M;
    uint col0 = get_group_id(0) * TILE_N;

    Sum sum[ITEM_M][ITEM_N] = {{0}};
    for (uint k0 = 0; k0 < chunks * (INT8 ? 16 : 8); k0 += DEPTH) {
        for (uint e = id; e < TILE_M * DEPTH; e += ITEMS)
            a_tile[e / DEPTH][e % DEPTH] =
                widen(a, m, chunks, row0 + e / DEPTH, k0 + e % DEPTH);
        for (uint e = id; e < TILE_N * DEPTH; e += ITEMS)
            b_tile[e / DEPTH][e % DEPTH] =
                widen(bt, n, chunks, col0 + e / DEPTH, k0 + e % DEPTH);
        barrier(CLK_LOCAL_MEM_FENCE); // written before being read
        for (uint p = 0; p < DEPTH; p++)
            EACH(i, ITEM_M) EACH(j, ITEM_N)
                sum[i][j] += a_tile[y + i * ITEMS_Y][p] *
                             b_tile[x + j * ITEMS_X][p];
        barrier(CLK_LOCAL_MEM_FENCE); // read before being overwritten
    }
    EACH(i, ITEM_M) EACH(j, ITEM_N) {
        uint row = row0 + y + i * ITEMS_Y, col = col0 + x + j * ITEMS_X;
        if (row < m && col < n)
            c[row * n + col] = sum[i][j];
    }
}
