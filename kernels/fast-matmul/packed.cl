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

#if ITEM_M % 4 || ITEM_N % 4 || A_TILE % (4 * ITEMS) || \
    B_TILE % (4 * ITEMS) || ITEMS_Y % 2
#error "needs whole vectors, and an even number of rows of work-items"
#endif

// As registers, but a and b are packed.
kernel GROUP void vectors(global const float4 *a,
                          global const float4 *b, global float *c,
                          uint m, uint n, uint k)
{
    local float4 a_tile[A_TILE / 4], b_tile[B_TILE / 4];

    // begin
    uint x = get_local_id(0), y = get_local_id(1);
    uint id = y * ITEMS_X + x;
    uint row0 = get_group_id(1) * TILE_M;
    uint col0 = get_group_id(0) * TILE_N;

    // renumber
    #if PAIRED
    x = id / 2 % ITEMS_X;
    y = id / (2 * ITEMS_X) * 2 + id % 2;
    #endif
    uint steps = (k + DEPTH - 1) / DEPTH;
    a += get_group_id(1) * steps * (A_TILE / 4) + id;
    b += get_group_id(0) * steps * (B_TILE / 4) + id;
    float4 sum[ITEM_M][ITEM_N / 4];
    EACH(i, ITEM_M) EACH(j, ITEM_N / 4) sum[i][j] = 0;
    float4 a_next[A_TILE / 4 / ITEMS], b_next[B_TILE / 4 / ITEMS];

    for (uint step = 0; step < steps; step++) {
        // fetch
        EACH(i, A_TILE / 4 / ITEMS) a_next[i] = a[i * ITEMS];
        EACH(i, B_TILE / 4 / ITEMS) b_next[i] = b[i * ITEMS];
        a += A_TILE / 4;
        b += B_TILE / 4;

        // share
        EACH(i, A_TILE / 4 / ITEMS) a_tile[id + i * ITEMS] = a_next[i];
        EACH(i, B_TILE / 4 / ITEMS) b_tile[id + i * ITEMS] = b_next[i];
        barrier(CLK_LOCAL_MEM_FENCE); // written before being read

        // multiply
        EACH(p, DEPTH) {
            float4 down[ITEM_M / 4], across[ITEM_N / 4];
            EACH(i, ITEM_M / 4)
                down[i] = a_tile[p * (TILE_M / 4) + y + i * ITEMS_Y];
            EACH(j, ITEM_N / 4)
                across[j] = b_tile[p * (TILE_N / 4) + x + j * ITEMS_X];
            EACH(i, ITEM_M / 4) {
                EACH(j, ITEM_N / 4) sum[4 * i + 0][j] += down[i].x * across[j];
                EACH(j, ITEM_N / 4) sum[4 * i + 1][j] += down[i].y * across[j];
                EACH(j, ITEM_N / 4) sum[4 * i + 2][j] += down[i].z * across[j];
                EACH(j, ITEM_N / 4) sum[4 * i + 3][j] += down[i].w * across[j];
            }
        }

        barrier(CLK_LOCAL_MEM_FENCE); // read before being overwritten
    }

    // store
    EACH(i, ITEM_M) EACH(j, ITEM_N / 4) {
        uint row = row0 + 4 * (y + i / 4 * ITEMS_Y) + i % 4;
        uint col = col0 + 4 * (x + j * ITEMS_X);
        if (row < m && col < n) {
            global float *to = c + row * n + col;
            if (n % 4 == 0) {
                *(global float4 *)to = sum[i][j];
            } else {
                to[0] = sum[i][j].x;
                if (col + 1 < n) to[1] = sum[i][j].y;
                if (col + 2 < n) to[2] = sum[i][j].z;
                if (col + 3 < n) to[3] = sum[i][j].w;
            }
        }
    }
}

// As vectors, but each tile is fetched one step early.
kernel GROUP void buffered(global const float4 *a,
                           global const float4 *b, global float *c,
                           uint m, uint n, uint k)
{
    local float4 a_tiles[2][A_TILE / 4], b_tiles[2][B_TILE / 4];

    // begin
    uint x = get_local_id(0), y = get_local_id(1);
    uint id = y * ITEMS_X + x;
    uint row0 = get_group_id(1) * TILE_M;
    uint col0 = get_group_id(0) * TILE_N;

    // renumber
    #if PAIRED
    x = id / 2 % ITEMS_X;
    y = id / (2 * ITEMS_X) * 2 + id % 2;
    #endif
    uint steps = (k + DEPTH - 1) / DEPTH;
    a += get_group_id(1) * steps * (A_TILE / 4) + id;
    b += get_group_id(0) * steps * (B_TILE / 4) + id;
    float4 sum[ITEM_M][ITEM_N / 4];
    EACH(i, ITEM_M) EACH(j, ITEM_N / 4) sum[i][j] = 0;
    float4 a_next[A_TILE / 4 / ITEMS], b_next[B_TILE / 4 / ITEMS];

    // fetch
    EACH(i, A_TILE / 4 / ITEMS) a_next[i] = a[i * ITEMS];
    EACH(i, B_TILE / 4 / ITEMS) b_next[i] = b[i * ITEMS];
    a += A_TILE / 4;
    b += B_TILE / 4;

    for (uint step = 0; step < steps; step++) {
        local float4 *a_tile = a_tiles[step % 2];
        local float4 *b_tile = b_tiles[step % 2];

        // share
        EACH(i, A_TILE / 4 / ITEMS) a_tile[id + i * ITEMS] = a_next[i];
        EACH(i, B_TILE / 4 / ITEMS) b_tile[id + i * ITEMS] = b_next[i];
        barrier(CLK_LOCAL_MEM_FENCE); // written before being read

        if (step + 1 < steps) {
            // fetch
            EACH(i, A_TILE / 4 / ITEMS) a_next[i] = a[i * ITEMS];
            EACH(i, B_TILE / 4 / ITEMS) b_next[i] = b[i * ITEMS];
            a += A_TILE / 4;
            b += B_TILE / 4;
        }

        // multiply
        EACH(p, DEPTH) {
            float4 down[ITEM_M / 4], across[ITEM_N / 4];
            EACH(i, ITEM_M / 4)
                down[i] = a_tile[p * (TILE_M / 4) + y + i * ITEMS_Y];
            EACH(j, ITEM_N / 4)
                across[j] = b_tile[p * (TILE_N / 4) + x + j * ITEMS_X];
            EACH(i, ITEM_M / 4) {
                EACH(j, ITEM_N / 4) sum[4 * i + 0][j] += down[i].x * across[j];
                EACH(j, ITEM_N / 4) sum[4 * i + 1][j] += down[i].y * across[j];
                EACH(j, ITEM_N / 4) sum[4 * i + 2][j] += down[i].z * across[j];
                EACH(j, ITEM_N / 4) sum[4 * i + 3][j] += down[i].w * across[j];
            }
        }
    }

    // store
    EACH(i, ITEM_M) EACH(j, ITEM_N / 4) {
        uint row = row0 + 4 * (y + i / 4 * ITEMS_Y) + i % 4;
        uint col = col0 + 4 * (x + j * ITEMS_X);
        if (row < m && col < n) {
            global float *to = c + row * n + col;
            if (n % 4 == 0) {
                *(global float4 *)to = sum[i][j];
            } else {
                to[0] = sum[i][j].x;
                if (col + 1 < n) to[1] = sum[i][j].y;
                if (col + 2 < n) to[2] = sum[i][j].z;
                if (col + 3 < n) to[3] = sum[i][j].w;
            }
        }
    }
}
