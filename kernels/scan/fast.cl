// Tangled from the chapter "scan"; edit it there.
// The sum of x over this work-item and all before it in the group.
uint scan_group(uint x, local uint *tile)
{
    uint lid = get_local_id(0), size = get_local_size(0);
    tile[lid] = x;
    for (uint step = 1; step < size; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); // written, so it may be read
        if (lid >= step)
            x += tile[lid - step];
        barrier(CLK_LOCAL_MEM_FENCE); // read, so it may be replaced
        tile[lid] = x;
    }
    return x;
}

// Each work-group scans a tile of one element for each work-item.
kernel void scan_v1_hillis(global const uint *in, global uint *out,
                           global uint *totals, uint n,
                           local uint *tile)
{
    uint i = get_global_id(0);
    uint x = i < n ? in[i] : 0;
    uint sum = scan_group(x, tile);
    if (i < n)
        out[i] = sum - x;
    if (get_local_id(0) == get_local_size(0) - 1)
        totals[get_group_id(0)] = sum;
}

// Two elements for each work-item. The group size is a power of two.
kernel void scan_v2_blelloch(global const uint *in, global uint *out,
                             global uint *totals, uint n,
                             local uint *tile)
{
    uint lid = get_local_id(0), size = get_local_size(0);
    uint i = get_group_id(0) * 2 * size + lid;
    tile[lid] = i < n ? in[i] : 0;
    tile[lid + size] = i + size < n ? in[i + size] : 0;

    // up-sweep
    for (uint step = 1; step <= size; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); // the level below is complete
        uint right = (lid + 1) * 2 * step - 1;
        if (right < 2 * size)
            tile[right] += tile[right - step];
    }

    // down-sweep
    if (lid == 0) {
        totals[get_group_id(0)] = tile[2 * size - 1];
        tile[2 * size - 1] = 0;
    }
    for (uint step = size; step > 0; step /= 2) {
        uint right = (lid + 1) * 2 * step - 1;
        if (right < 2 * size) {
            uint left_sum = tile[right - step];
            tile[right - step] = tile[right];
            tile[right] += left_sum;
        }
        barrier(CLK_LOCAL_MEM_FENCE); // this level is complete
    }

    if (i < n)
        out[i] = tile[lid];
    if (i + size < n)
        out[i + size] = tile[lid + size];
}

#define SCAN_RUN 8

// Each work-item takes SCAN_RUN consecutive elements.
kernel void scan_v3_runs(global const uint *in, global uint *out,
                         global uint *totals, uint n, local uint *tile)
{
    uint first = get_global_id(0) * SCAN_RUN;
    uint within[SCAN_RUN], sum = 0;
    for (uint j = 0; j < SCAN_RUN; j++) {
        within[j] = sum;
        sum += first + j < n ? in[first + j] : 0;
    }
    uint before = scan_group(sum, tile) - sum;
    for (uint j = 0; j < SCAN_RUN; j++)
        if (first + j < n)
            out[first + j] = before + within[j];
    if (get_local_id(0) == get_local_size(0) - 1)
        totals[get_group_id(0)] = before + sum;
}

// Adds to each element the sum of all the tiles before its own.
kernel void add_offsets(global uint *data, global const uint *offsets,
                        uint n, uint per_item)
{
    uint i = get_global_id(0);
    if (i < n)
        data[i] += offsets[get_group_id(0) / per_item];
}

#define TILE (GROUP * ITEMS)
#define ALIGNED __attribute__((aligned(16)))
#define BY_FOURS (WIDE && GROUP % 4 == 0)

// Returns the sum of all that precedes this work-item's run, and
// leaves the tile's total in sums[GROUP - 1].
uint load_tile(global const uint *in, uint left, local uint *tile,
               local uint *sums)
{
    uint lid = get_local_id(0), sum = 0;
    if (BY_FOURS && left >= TILE) {
        // load-four-at-a-time
        #pragma unroll UNROLL
        for (uint j = 0; j < (ITEMS + 3) / 4; j++) {
            uint i = j * GROUP + lid;
            if (i < TILE / 4)
                ((local uint4 *)tile)[i] = ((global const uint4 *)in)[i];
        }
    } else {
#pragma unroll UNROLL
        for (uint j = 0; j < ITEMS; j++) {
            uint i = j * GROUP + lid;
            tile[i] = i < left ? in[i] : 0;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE); // the tile is loaded
    for (uint j = 0; j < ITEMS; j++)
        sum += tile[lid * ITEMS + j];
    uint before = scan_group(sum, sums) - sum;
    barrier(CLK_LOCAL_MEM_FENCE); // the total is written
    return before;
}

// Scans each run, starting from `sum`, and writes the tile out.
void store_tile(global uint *out, uint left, local uint *tile, uint sum)
{
    uint lid = get_local_id(0);
    for (uint j = 0; j < ITEMS; j++) {
        uint x = tile[lid * ITEMS + j];
        tile[lid * ITEMS + j] = sum;
        sum += x;
    }
    // Every run is scanned, and `in` is read, which `out` may replace.
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#pragma unroll UNROLL
    for (uint j = 0; j < ITEMS; j++)
        if (j * GROUP + lid < left)
            out[j * GROUP + lid] = tile[j * GROUP + lid];
}

kernel void sum_tiles(global const uint *in, global uint *totals,
                      uint n)
{
    local uint tile[TILE] ALIGNED, sums[GROUP];
    uint t = get_group_id(0), start = t * TILE;
    load_tile(in + start, n - start, tile, sums);
    if (get_local_id(0) == 0)
        totals[t] = sums[GROUP - 1];
}

kernel void scan_tiles(global const uint *in, global uint *out,
                       global const uint *offsets, uint n)
{
    local uint tile[TILE] ALIGNED, sums[GROUP];
    uint t = get_group_id(0), start = t * TILE;
    uint before = load_tile(in + start, n - start, tile, sums);
    store_tile(out + start, n - start, tile, offsets[t] + before);
}

kernel void scan_totals(global uint *totals, uint n)
{
    local uint tile[TILE] ALIGNED, sums[GROUP];
    for (uint start = 0, carry = 0; start < n; start += TILE) {
        uint before = load_tile(totals + start, n - start, tile, sums);
        uint total = sums[GROUP - 1];
        store_tile(totals + start, n - start, tile, carry + before);
        carry += total;
        barrier(CLK_LOCAL_MEM_FENCE); // read before being overwritten
    }
}

#if CHAINED
#define OWN (1UL << 32)
#define ALL (2UL << 32)

// The sum of all tiles before tile t. Lanes 0 to 31 call it together.
uint look_back(volatile global ulong *status, int t, int lane)
{
    uint sum = 0, found = 0; // one bit for each lane that sees ALL
    for (t -= 1 + lane; found == 0; t -= 32) {
        ulong seen = t < 0 ? ALL : 0;
        while (seen == 0)
            seen = status[t];
        uint bit = 1U << lane, part;
        __asm__ volatile("redux.sync.or.b32 %0, %1, -1;"
                         : "=r"(found) : "r"(seen >= ALL ? bit : 0));
        uint needed = found & (bit - 1) ? 0 : (uint)seen;
        __asm__ volatile("redux.sync.add.u32 %0, %1, -1;"
                         : "=r"(part) : "r"(needed));
        sum += part;
    }
    return sum;
}

// `status` is zeroed: a word for each tile, and then the counter.
kernel void scan_chained(global const uint *in, global uint *out,
                         volatile global ulong *status, uint n)
{
    local uint tile[TILE] ALIGNED, sums[GROUP], ticket, offset;
    uint lid = get_local_id(0), tiles = get_num_groups(0);
    if (lid == 0)
        ticket = atomic_inc((volatile global uint *)&status[tiles]);
    barrier(CLK_LOCAL_MEM_FENCE); // the ticket is drawn
    uint t = ticket, start = t * TILE;
    uint before = load_tile(in + start, n - start, tile, sums);
    if (lid == 0)
        status[t] = OWN | sums[GROUP - 1];
    uint sum = lid < 32 ? look_back(status, t, lid) : 0;
    if (lid == 0) {
        status[t] = ALL | (sum + sums[GROUP - 1]);
        offset = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE); // the offset is known
    store_tile(out + start, n - start, tile, offset + before);
}
#endif
