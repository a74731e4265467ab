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

#define ROW (TILE_N / 4)
#if PTX
void copy_later(local float4 *to, global const float4 *from)
{
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                     :: "r"((uint)(size_t)to), "l"(from) : "memory");
}
#define END_BATCH __asm__ volatile("cp.async.commit_group;" ::: "memory")
#define AWAIT __asm__ volatile("cp.async.wait_group 1;" ::: "memory")
#else
#define copy_later(to, from) (*(to) = *(from))
#define END_BATCH
#define AWAIT
#endif

void await_tile(void)
{
    AWAIT;
    // The next stage is full, and this one has been read.
    barrier(CLK_LOCAL_MEM_FENCE);
}

static void take(float *to, local const float4 *from, uint count,
                 uint stride)
{
    EACH(i, count / 4) {
        float4 v = from[i * stride];
        to[4 * i + 0] = v.x;
        to[4 * i + 1] = v.y;
        to[4 * i + 2] = v.z;
        to[4 * i + 3] = v.w;
    }
}

kernel GROUP void queued(global const float4 *a, global const float4 *b,
                         global float *c, uint m, uint n, uint k)
{
    local float4 a_tiles[3][A_TILE / 4], b_tiles[3][B_TILE / 4];

    // where-am-i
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

    // find-b
    bool as_is = UNPACKED && n % TILE_N == 0 && k % DEPTH == 0;
    uint pitch = as_is ? n / 4 : ROW;
    b += get_group_id(0) * (as_is ? ROW : steps * (B_TILE / 4));
    b += id / ROW * pitch + id % ROW;

    float sum[ITEM_M][ITEM_N], down[2][ITEM_M], across[2][ITEM_N];
    EACH(i, ITEM_M) EACH(j, ITEM_N) sum[i][j] = 0;
    EACH(asked, 2) {
        uint spare = asked;

        // request-a-tile
        if (asked < steps) {
            EACH(i, A_TILE / 4 / ITEMS)
                copy_later(a_tiles[spare] + id + i * ITEMS, a + i * ITEMS);
            EACH(i, B_TILE / 4 / ITEMS)
                copy_later(b_tiles[spare] + id + i * ITEMS,
                           b + i * (ITEMS / ROW) * pitch);
            a += A_TILE / 4;
            b += DEPTH * pitch;
        }
        END_BATCH;
    }
    await_tile();
    take(down[0], a_tiles[0] + y, ITEM_M, ITEMS_Y);
    take(across[0], b_tiles[0] + x, ITEM_N, ITEMS_X);
#pragma unroll 1
    for (uint step = 0, now = 0, spare = 2; step < steps; step++) {
        uint asked = step + 2, next = now == 2 ? 0 : now + 1;

        // request-a-tile
        if (asked < steps) {
            EACH(i, A_TILE / 4 / ITEMS)
                copy_later(a_tiles[spare] + id + i * ITEMS, a + i * ITEMS);
            EACH(i, B_TILE / 4 / ITEMS)
                copy_later(b_tiles[spare] + id + i * ITEMS,
                           b + i * (ITEMS / ROW) * pitch);
            a += A_TILE / 4;
            b += DEPTH * pitch;
        }
        END_BATCH;

        // multiply-ahead
        EACH(p, DEPTH) {
            uint q = p + AHEAD, stage = q < DEPTH ? now : next;
            if (q == DEPTH)
                await_tile();
            take(down[q % 2], a_tiles[stage] + q % DEPTH * (TILE_M / 4) + y,
                 ITEM_M, ITEMS_Y);
            take(across[q % 2], b_tiles[stage] + q % DEPTH * ROW + x, ITEM_N,
                 ITEMS_X);
            EACH(j, ITEM_N) EACH(z, ITEM_M) {
                uint i = ZIGZAG && j % 2 ? ITEM_M - 1 - z : z;
                sum[i][j] += down[p % 2][i] * across[p % 2][j];
            }
        }
        if (!AHEAD)
            await_tile();

        spare = now;
        now = next;
    }
    EACH(i, ITEM_M) EACH(j, ITEM_N) {
        uint row = row0 + 4 * (y + i / 4 * ITEMS_Y) + i % 4;
        uint col = col0 + 4 * (x + j / 4 * ITEMS_X) + j % 4;
        if (row < m && col < n)
            c[row * n + col] = sum[i][j];
    }
}
