// Tangled from the chapter "tensor-cores"; edit it there.
// Inline PTX: for NVIDIA GPUs of compute capability 9.0 only.
#define ITEMS 256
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

// Rows of 64 bytes, swizzled as in offset(), from this address on.
ulong describe(uint address)
{
    ulong swizzle_64 = 2, eight_rows = 8 * 64 / 16;
    return swizzle_64 << 62 | eight_rows << 32 | 1 << 16 |
           (address & 0x3ffff) / 16;
}

#if INT8
#define WGMMA_KIND "m64n128k32.s32.s8.s8"
#define ADD_AS_THEY_ARE "1"
#else
#define WGMMA_KIND "m64n128k16.f32.f16.f16"
#define ADD_AS_THEY_ARE "1, 1, 1, 0, 0"
#endif
#define SUM4(i) SUM(d[i][0]), SUM(d[i][1]), SUM(d[i][2]), SUM(d[i][3])
#define SUM16(i) SUM4(i), SUM4(i + 1), SUM4(i + 2), SUM4(i + 3)

void wgmma(Sum d[16][4], ulong a, ulong b)
{
    __asm__ volatile(
        "wgmma.mma_async.sync.aligned." WGMMA_KIND
        " {%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,"
        "%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,"
        "%28,%29,%30,%31,%32,%33,%34,%35,%36,%37,%38,%39,"
        "%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50,%51,"
        "%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63},"
        " %64, %65, " ADD_AS_THEY_ARE ";"
        : SUM16(0), SUM16(4), SUM16(8), SUM16(12)
        : "l"(a), "l"(b));
}

// 256 work-items compute a 128 x 128 tile, 16 rows for each warp.
kernel GROUP void hopper(global const uint4 *a, global const uint4 *bt,
                         global Sum *c, uint m, uint n, uint chunks)
{
    __asm__ volatile(".target sm_90a");
    uint id = get_local_id(0);
    uint row0 = get_group_id(1) * TILE, col0 = get_group_id(0) * TILE;
    Sum sum[16][4] = {{0}};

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

    // hopper-loop
    for (uint k0 = 0; k0 < chunks; k0 += 4) {
        __asm__ volatile("cp.async.wait_group 1;" ::: "memory");
        // Makes our copies visible to wgmma, which reads by another path.
        __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
        // Everyone has filled `ready` and finished reading `spare`.
        barrier(CLK_LOCAL_MEM_FENCE);
        __asm__ volatile("wgmma.fence.sync.aligned;" ::: "memory");
        EACH(step, 2)
            wgmma(sum, describe(ready + id / 128 * 64 * 64 + 32 * step),
                  describe(ready + TILE * 64 + 32 * step));
        __asm__ volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
        request(spare, from, k0 + 8, chunks);

        // rotate-the-stages
        uint used = ready;
        ready = filling;
        filling = spare;
        spare = used;
        __asm__ volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
    }

    EACH(j, 16) EACH(i, 4)
        __asm__ volatile("" : SUM(sum[j][i]) :: "memory");
    EACH(j, 16)
        store_fragment(sum[j], c, m, n, row0 + id / 32 * 16,
                       col0 + 8 * j);
}
