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

#define A_TILE (TILE_M * DEPTH)
#define B_TILE (TILE_N * DEPTH)

// Group (s, t) packs the tile that row t of groups needs at step s.
kernel GROUP void pack_a(global const float *a, global float *packed,
                         uint m, uint k)
{
    local float tile[TILE_M][DEPTH + 1];
    uint id = get_local_id(1) * ITEMS_X + get_local_id(0);
    uint step = get_group_id(0), t = get_group_id(1);
    EACH(i, A_TILE / ITEMS) {
        uint e = id + i * ITEMS, row = e / DEPTH, p = e % DEPTH;
        tile[row][p] =
            element(a, m, k, t * TILE_M + row, step * DEPTH + p);
    }
    barrier(CLK_LOCAL_MEM_FENCE); // written before being read
    packed += (t * get_num_groups(0) + step) * A_TILE;
    EACH(i, A_TILE / ITEMS) {
        uint e = id + i * ITEMS;
        packed[e] = tile[e % TILE_M][e / TILE_M];
    }
}

// Group (t, s) packs the tile that column t of groups needs at step s.
kernel GROUP void pack_b(global const float *b, global float *packed,
                         uint k, uint n)
{
    uint id = get_local_id(1) * ITEMS_X + get_local_id(0);
    uint t = get_group_id(0), step = get_group_id(1);
    float mine[B_TILE / ITEMS];
    EACH(i, B_TILE / ITEMS) {
        uint e = id + i * ITEMS, p = e / TILE_N, col = e % TILE_N;
        mine[i] = element(b, k, n, step * DEPTH + p, t * TILE_N + col);
    }
    packed += (t * get_num_groups(1) + step) * B_TILE;
    EACH(i, B_TILE / ITEMS) packed[id + i * ITEMS] = mine[i];
}

// As registers, but a and b are packed.
kernel GROUP void packed(global const float *a, global const float *b,
                         global float *c, uint m, uint n, uint k)
{
    local float a_tile[A_TILE], b_tile[B_TILE];

    // where-am-i
    uint x = get_local_id(0), y = get_local_id(1);
    uint id = y * ITEMS_X + x;
    uint row0 = get_group_id(1) * TILE_M;
    uint col0 = get_group_id(0) * TILE_N;

    uint steps = (k + DEPTH - 1) / DEPTH;
    a += get_group_id(1) * steps * A_TILE + id;
    b += get_group_id(0) * steps * B_TILE + id;
    float sum[ITEM_M][ITEM_N] = {{0}}, down[ITEM_M], across[ITEM_N];
    for (; steps > 0; steps--, a += A_TILE, b += B_TILE) {
        EACH(i, A_TILE / ITEMS) a_tile[id + i * ITEMS] = a[i * ITEMS];
        EACH(i, B_TILE / ITEMS) b_tile[id + i * ITEMS] = b[i * ITEMS];
        barrier(CLK_LOCAL_MEM_FENCE); // written before being read
        EACH(p, DEPTH) {
            EACH(i, ITEM_M)
                down[i] = a_tile[p * TILE_M + y + i * ITEMS_Y];
            EACH(j, ITEM_N)
                across[j] = b_tile[p * TILE_N + x + j * ITEMS_X];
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
