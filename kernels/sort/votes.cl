// Tangled from the chapter "sort"; edit it there.
// Inline PTX, and 65 KiB of local memory: for NVIDIA GPUs only.
#define GROUP 512
#define ITEMS 24
#define TILE (GROUP * ITEMS)
#define ALL(j) _Pragma("unroll") for (uint j = 0; j < ITEMS; j++)
#define WAIT_FOR_WARP __asm__ volatile("bar.warp.sync -1;" ::: "memory")

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void count_tiles(global const uint *keys, global uint *table,
                        uint n, uint shift)
{
    local uint count[256];
    uint lid = get_local_id(0), t = get_group_id(0), key[ITEMS];
    for (uint d = lid; d < 256; d += GROUP)
        count[d] = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // cleared before anyone counts
    for (uint j = 0; j < ITEMS; j++) {
        uint i = t * TILE + j * GROUP + lid;
        key[j] = i < n ? keys[i] : UINT_MAX;
    }
    for (uint j = 0; j < ITEMS; j++)
        atomic_inc(&count[key[j] >> shift & 255]);
    barrier(CLK_LOCAL_MEM_FENCE); // counted before anyone reads
    for (uint d = lid; d < 256; d += GROUP)
        table[d * get_num_groups(0) + t] = count[d];
}

uint same_digit(uint digit)
{
    uint peers = ~0U, agree;
#pragma unroll
    for (uint bit = 1; bit < 256; bit *= 2) {
        __asm__ volatile("{.reg .pred p; and.b32 %0, %1, %2;"
                         "setp.ne.u32 p, %0, 0;"
                         "vote.ballot.sync.b32 %0, p, -1;"
                         "@!p not.b32 %0, %0;}"
                         : "=r"(agree) : "r"(digit), "r"(bit));
        peers &= agree;
    }
    return peers;
}

uint scan_warps(uint x, local uint *sums)
{
    uint lane = get_local_id(0) % 32, warp = get_local_id(0) / 32, y;
#pragma unroll
    for (uint step = 1; step < 32; step *= 2) {
        __asm__ volatile("shfl.sync.up.b32 %0, %1, %2, 0, -1;"
                         : "=r"(y) : "r"(x), "r"(step));
        if (lane >= step)
            x += y;
    }
    if (lane == 31)
        sums[warp] = x;
    barrier(CLK_LOCAL_MEM_FENCE); // every warp's total is written
#pragma unroll
    for (uint before = 0; before < GROUP / 32 - 1; before++)
        if (before < warp)
            x += sums[before];
    return x;
}

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void move_tiles(global const uint *keys,
                       global const uint *table, uint n, uint shift,
                       global uint *out)
{
    local uint tile[TILE], count[GROUP / 32][256];
    local uint sums[GROUP / 32], base[256];
    uint lid = get_local_id(0), lane = lid % 32, t = get_group_id(0);
    uint left = min(n - t * TILE, (uint)TILE), key[ITEMS];
    keys += t * TILE;
    ALL(j) {
        uint i = lid / 32 * 32 * ITEMS + j * 32 + lane;
        key[j] = i < left ? keys[i] : UINT_MAX;
    }

    // places-for-each-warp
    uint cell = lid * get_num_groups(0) + t;
    uint first = lid < 256 ? table[cell] : 0;
    uint length = lid < 255 ? table[cell + 1] - first : 0;
    uint place = scan_warps(length, sums) - length;
    if (lid < 256)
        base[lid] = first - place;
    local uint *mine = count[lid / 32];
    for (uint d = lane; d < 256; d += 32)
        mine[d] = 0;
    WAIT_FOR_WARP;
    ALL(j) atomic_inc(&mine[key[j] >> shift & 255]);
    barrier(CLK_LOCAL_MEM_FENCE); // every warp has counted
    if (lid < 256) {
    #pragma unroll
        for (uint warp = 0; warp < GROUP / 32; warp++) {
            uint x = count[warp][lid];
            count[warp][lid] = place;
            place += x;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE); // the counts have become places

    // place-by-votes
    ALL(j) {
        uint d = key[j] >> shift & 255, peers = same_digit(d);
        uint at = mine[d] + popcount(peers & ((1U << lane) - 1));
        WAIT_FOR_WARP; // all have read the counter
        if (peers >> lane == 1)
            mine[d] = at + 1;
        WAIT_FOR_WARP; // it is written
        tile[at] = key[j];
    }

    barrier(CLK_LOCAL_MEM_FENCE); // the tile is in its new order
#pragma unroll
    // write-the-pieces
    for (uint j = 0; j < ITEMS; j++) {
        uint i = j * GROUP + lid, sorted = tile[i];
        if (i < left)
            out[base[sorted >> shift & 255] + i] = sorted;
    }
}
