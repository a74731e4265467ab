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

kernel void flag(global const uint *in, global uint *places, uint n,
                 uint limit)
{
    uint i = get_global_id(0);
    if (i < n)
        places[i] = in[i] < limit;
}

// `places` has been scanned. The last element's work-item counts.
kernel void scatter(global const uint *in, global const uint *places,
                    uint n, uint limit, global uint *out,
                    global uint *count)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    bool keep = in[i] < limit;
    if (keep)
        out[places[i]] = in[i];
    if (i == n - 1)
        *count = places[i] + keep;
}
