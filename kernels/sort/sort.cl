// Tangled from the chapter "sort"; edit it there.
// The places that `pair` compares in one step of a merge that makes
// sorted runs of length `run`. Both lengths are powers of two.
uint2 places(uint pair, uint run, uint stride)
{
    uint low = 2 * pair - (pair & (stride - 1));
    uint flip = 2 * stride == run ? run - 1 : stride;
    return (uint2)(low, low ^ flip);
}

// One step of the network. One work-item orders one pair.
kernel void bitonic_v1_global(global uint *keys, uint n, uint run,
                              uint stride)
{
    uint2 at = places(get_global_id(0), run, stride);
    if (at.y >= n)
        return;
    uint a = keys[at.x], b = keys[at.y];
    keys[at.x] = min(a, b);
    keys[at.y] = max(a, b);
}

// Takes the merge to `run` from `stride` down to 1, within a tile.
void merge_tile(local uint *tile, uint run, uint stride)
{
    for (; stride > 0; stride /= 2) {
        uint2 at = places(get_local_id(0), run, stride);
        uint a = tile[at.x], b = tile[at.y];
        tile[at.x] = min(a, b);
        tile[at.y] = max(a, b);
        barrier(CLK_LOCAL_MEM_FENCE); // the next step pairs them anew
    }
}

// A tile has two keys for each work-item, and is a power of two long.
kernel void bitonic_v2_local(global uint *keys, uint n, uint first_run,
                             uint last_run, local uint *tile)
{
    uint lid = get_local_id(0), size = get_local_size(0);
    uint i = get_group_id(0) * 2 * size + lid;
    tile[lid] = i < n ? keys[i] : UINT_MAX;
    tile[lid + size] = i + size < n ? keys[i + size] : UINT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE); // the tile is loaded
    for (uint run = first_run; run <= last_run; run *= 2)
        merge_tile(tile, run, min(run / 2, size));
    if (i < n)
        keys[i] = tile[lid];
    if (i + size < n)
        keys[i + size] = tile[lid + size];
}

// kernels, from the chapter "scan"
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

    // up-sweep, from the chapter "scan"
    for (uint step = 1; step <= size; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); // the level below is complete
        uint right = (lid + 1) * 2 * step - 1;
        if (right < 2 * size)
            tile[right] += tile[right - step];
    }

    // down-sweep, from the chapter "scan"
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

#define DIGITS (1 << BITS)

// One work-item counts the digits of RUN consecutive keys.
kernel void radix_count(global const uint *keys, global uint *table,
                        uint n, uint shift)
{
    uint item = get_global_id(0), items = (n + RUN - 1) / RUN;
    if (item >= items)
        return;
    uint count[DIGITS] = {0};
    for (uint i = item * RUN; i < min(n, (item + 1) * RUN); i++)
        count[(keys[i] >> shift) % DIGITS]++;
    for (uint d = 0; d < DIGITS; d++)
        table[d * items + item] = count[d];
}

// The same work-item moves the same keys. `table` has been scanned.
kernel void radix_scatter(global const uint *keys,
                          global const uint *table, uint n, uint shift,
                          global uint *out)
{
    uint item = get_global_id(0), items = (n + RUN - 1) / RUN;
    if (item >= items)
        return;
    uint next[DIGITS];
    for (uint d = 0; d < DIGITS; d++)
        next[d] = table[d * items + item];
    for (uint i = item * RUN; i < min(n, (item + 1) * RUN); i++) {
        uint key = keys[i];
        out[next[(key >> shift) % DIGITS]++] = key;
    }
}
