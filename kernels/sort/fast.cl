// Tangled from the chapter "sort"; edit it there.
#define TILE (GROUP * ITEMS)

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

// Sorts the tile by 4 bits, stably. `count` has 17 rows of GROUP.
void sort_tile(local uint *tile, uint shift, local uint *count,
               local uint *sums)
{
    uint lid = get_local_id(0), key[ITEMS];
    for (uint d = 0; d < 17; d++)
        count[d * GROUP + lid] = 0;
    for (uint j = 0; j < ITEMS; j++) {
        key[j] = tile[lid * ITEMS + j];
        count[(key[j] >> shift & 15) * GROUP + lid]++;
    }
    barrier(CLK_LOCAL_MEM_FENCE); // counted, and the tile is free

    // scan-the-counters
    local uint *run = count + lid * 17;
    uint sum = 0;
    for (uint j = 0; j < 17; j++)
        sum += run[j];
    sum = scan_group(sum, sums) - sum;
    for (uint j = 0; j < 17; j++) {
        uint x = run[j];
        run[j] = sum;
        sum += x;
    }

    barrier(CLK_LOCAL_MEM_FENCE); // the counts have become places
    for (uint j = 0; j < ITEMS; j++)
        tile[count[(key[j] >> shift & 15) * GROUP + lid]++] = key[j];
    barrier(CLK_LOCAL_MEM_FENCE); // the tile is in its new order
}

bool any_order_will_do(global const uint *keys, uint shift)
{
    uint sorted_bits = (1U << shift) - 1;
    return (keys[0] & sorted_bits) == (keys[TILE - 1] & sorted_bits);
}

kernel void move_tiles(global const uint *keys,
                       global const uint *table, uint n, uint shift,
                       global uint *out)
{
    local uint tile[TILE], count[17 * GROUP], sums[GROUP];
    local uint place[256], base[256];
    uint lid = get_local_id(0), t = get_group_id(0), key[ITEMS];
    uint left = n - t * TILE;
    keys += t * TILE;
    for (uint j = 0; j < ITEMS; j++) {
        uint i = j * GROUP + lid;
        key[j] = i < left ? keys[i] : UINT_MAX;
    }

    // find-the-pieces
    uint first = lid * (256 / GROUP), end = first + 256 / GROUP, sum = 0;
    for (uint d = first; d < end; d++) {
        uint cell = d * get_num_groups(0) + t;
        place[d] = sum;
        base[d] = table[cell];
        if (d < 255)
            sum += table[cell + 1] - table[cell];
    }
    sum = scan_group(sum, sums) - sum;
    for (uint d = first; d < end; d++) {
        place[d] += sum;
        base[d] -= place[d];
    }
    barrier(CLK_LOCAL_MEM_FENCE); // every piece is found

    if (SHORTCUT && left >= TILE && any_order_will_do(keys, shift)) {
        // place-in-any-order
        for (uint j = 0; j < ITEMS; j++)
            tile[atomic_inc(&place[key[j] >> shift & 255])] = key[j];
        barrier(CLK_LOCAL_MEM_FENCE); // the tile is in its new order
    } else {
        for (uint j = 0; j < ITEMS; j++)
            tile[j * GROUP + lid] = key[j];
        barrier(CLK_LOCAL_MEM_FENCE); // the tile is loaded
        sort_tile(tile, shift, count, sums);
        sort_tile(tile, shift + 4, count, sums);
    }

    // write-the-pieces
    for (uint j = 0; j < ITEMS; j++) {
        uint i = j * GROUP + lid, sorted = tile[i];
        if (i < left)
            out[base[sorted >> shift & 255] + i] = sorted;
    }
}
