// Tangled from the chapter "tensor-cores"; edit it there.
// Inline PTX: for NVIDIA GPUs of compute capability 8.0 and later.
#define ITEMS 128
#define TILE 128
#define GROUP __attribute__((reqd_work_group_size(ITEMS, 1, 1)))
#define EACH(i, count) \
    _Pragma("unroll") for (uint i = 0; i < (count); i++)

#if INT8
typedef int Sum;
typedef int2 Sum2;
#else
typedef float Sum;
typedef float2 Sum2;
#endif

#if INT8
#define MMA_KIND "m16n8k32.row.col.s32.s8.s8.s32"
#define SUM(x) "+r"(x)
#else
#define MMA_KIND "m16n8k16.row.col.f32.f16.f16.f32"
#define SUM(x) "+f"(x)
#endif

// Stores this lane's share of the 16 x 8 results at (row, col).
void store_fragment(const Sum d[4], global Sum *c, uint m, uint n,
                    uint row, uint col)
{
    uint lane = get_local_id(0) % 32;
    col += lane % 4 * 2;
    EACH(i, 2) {
        uint my_row = row + lane / 4 + 8 * i;
        if (my_row < m && col < n) {
            global Sum *to = c + my_row * n + col;
            if (n % 2 == 0) {
                *(global Sum2 *)to = (Sum2)(d[2 * i], d[2 * i + 1]);
            } else {
                to[0] = d[2 * i];
                if (col + 1 < n) to[1] = d[2 * i + 1];
            }
        }
    }
}

// The byte offset of a chunk within a stage.
uint offset(uint row, uint chunk)
{
    return 64 * row + 16 * (chunk ^ (row / 2 % 4));
}

#define STAGE_BYTES (2 * TILE * 64)
#define COPIES (2 * TILE * 4 / ITEMS)

// Starts this work-item's copies of chunks k0 to k0 + 3 into a stage.
void request(uint stage, global const uint4 *from[COPIES], uint k0,
             uint chunks)
{
    uint id = get_local_id(0), to = stage + offset(id / 4, id % 4);
    if (k0 < chunks)
        EACH(i, COPIES)
            __asm__ volatile(
                "cp.async.cg.shared.global.L2::128B [%0], [%1], 16;"
                :: "r"(to + i * ITEMS * 16), "l"(from[i] + k0)
                : "memory");
    __asm__ volatile("cp.async.commit_group;" ::: "memory");
}

// d += a b, for the whole warp. Every lane must make the call.
void mma(Sum d[4], const uint a[4], const uint b[2])
{
    __asm__ volatile(
        "mma.sync.aligned." MMA_KIND
        " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : SUM(d[0]), SUM(d[1]), SUM(d[2]), SUM(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]),
          "r"(b[1]));
}

// Lanes 0-7 address the rows of the first piece, 8-15 the second...
void load_pieces(uint low[2], uint high[2], uint address)
{
    __asm__ volatile(
        "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
        : "=r"(low[0]), "=r"(low[1]), "=r"(high[0]), "=r"(high[1])
        : "r"(address) : "memory");
}

// 128 work-items compute a 128 x 128 tile, with no local memory.
kernel GROUP void direct(global const uint *a, global const uint *bt,
                         global Sum *c, uint m, uint n, uint chunks)
{
    // place-the-warp
    uint id = get_local_id(0), lane = id % 32, warp = id / 32;
    uint row0 = get_group_id(1) * TILE, col0 = get_group_id(0) * TILE;
    uint warp_row = warp / 2 * 64, warp_col = warp % 2 * 64;
    uint a_fragment[4][4], b_fragment[8][2];
    Sum sum[4][8][4] = {{{0}}};

    uint words = 4 * chunks;
    for (uint word = lane % 4; word < words; word += 8) {
        EACH(i, 4) EACH(r, 4) {
            uint row = row0 + warp_row + 16 * i + r % 2 * 8 + lane / 4;
            a_fragment[i][r] =
                a[min(row, m - 1) * words + word + r / 2 * 4];
        }
        EACH(j, 8) EACH(r, 2) {
            uint col = col0 + warp_col + 8 * j + lane / 4;
            b_fragment[j][r] =
                bt[min(col, n - 1) * words + word + r * 4];
        }
        EACH(i, 4) EACH(j, 8)
            mma(sum[i][j], a_fragment[i], b_fragment[j]);
    }

    // store-the-sums
    EACH(i, 4) EACH(j, 8)
        store_fragment(sum[i][j], c, m, n, row0 + warp_row + 16 * i,
                       col0 + warp_col + 8 * j);
}

// As direct, but through three stages of local memory.
kernel GROUP void staged(global const uint4 *a, global const uint4 *bt,
                         global Sum *c, uint m, uint n, uint chunks)
{
    // place-the-warp
    uint id = get_local_id(0), lane = id % 32, warp = id / 32;
    uint row0 = get_group_id(1) * TILE, col0 = get_group_id(0) * TILE;
    uint warp_row = warp / 2 * 64, warp_col = warp % 2 * 64;
    uint a_fragment[4][4], b_fragment[8][2];
    Sum sum[4][8][4] = {{{0}}};

    // start-the-pipeline
    local uint4 stages[3 * STAGE_BYTES / 16] __attribute__((aligned(1024)));
    global const uint4 *from[COPIES];
    EACH(i, COPIES / 2) {
        uint row = (id + i * ITEMS) / 4;
        from[i] = a + min(row0 + row, m - 1) * chunks + id % 4;
        from[COPIES / 2 + i] =
            bt + min(col0 + row, n - 1) * chunks + id % 4;
    }
    uint ready = (uint)(size_t)stages;
    uint filling = ready + STAGE_BYTES, spare = filling + STAGE_BYTES;
    request(ready, from, 0, chunks);
    request(filling, from, 4, chunks);

    for (uint k0 = 0; k0 < chunks; k0 += 4) {
        __asm__ volatile("cp.async.wait_group 1;" ::: "memory");
        // Everyone has filled `ready` and finished reading `spare`.
        barrier(CLK_LOCAL_MEM_FENCE);
        request(spare, from, k0 + 8, chunks);

        // multiply-a-stage
        EACH(step, 2) {
            uint a_at = offset(warp_row + lane % 16, 2 * step + lane / 16);
            uint b_at = offset(TILE + warp_col + lane / 16 * 8 + lane % 8,
                               2 * step + lane / 8 % 2);
            EACH(i, 4) load_pieces(a_fragment[i], a_fragment[i] + 2,
                                   ready + a_at + i * 16 * 64);
            EACH(j, 4) load_pieces(b_fragment[2 * j], b_fragment[2 * j + 1],
                                   ready + b_at + j * 16 * 64);
            EACH(i, 4) EACH(j, 8) {
                uint turn = i % 2 ? 7 - j : j; // to and fro, reusing an operand
                mma(sum[i][turn], a_fragment[i], b_fragment[turn]);
            }
        }

        // rotate-the-stages
        uint used = ready;
        ready = filling;
        filling = spare;
        spare = used;
    }

    // store-the-sums
    EACH(i, 4) EACH(j, 8)
        store_fragment(sum[i][j], c, m, n, row0 + warp_row + 16 * i,
                       col0 + warp_col + 8 * j);
}
