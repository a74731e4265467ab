// Tangled from the chapter "sparse"; edit it there.
#define MATRIX                                             \
    global const uint *restrict start,                     \
    global const uint *restrict column,                    \
    global const float *restrict value, uint rows

kernel void sparse_v1_rows(MATRIX, global const float *restrict x,
                           global float *restrict y)
{
    uint row = get_global_id(0);
    if (row >= rows)
        return;
    float sum = 0;
    for (uint k = start[row]; k < start[row + 1]; k++)
        sum += value[k] * x[column[k]];
    y[row] = sum;
}

#define LANES (GROUP < 32 ? GROUP : 32)

kernel void sparse_v2_warps(MATRIX, global const float *restrict x,
                            global float *restrict y)
{
    local float cell[GROUP];
    uint lid = get_local_id(0), lane = lid % LANES;
    uint row = get_global_id(0) / LANES;
    float sum = 0;
    if (row < rows)
        for (uint k = start[row] + lane; k < start[row + 1]; k += LANES)
            sum += value[k] * x[column[k]];
    cell[lid] = sum;
    for (uint stride = LANES / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); // the level below is written
        if (lane < stride)
            cell[lid] += cell[lid + stride];
    }
    if (lane == 0 && row < rows)
        y[row] = cell[lid];
}

#define TILE (GROUP * ITEMS)

// first[t] is the first row that starts in tile t or later.
kernel void find_rows(global const uint *start, uint rows,
                      global uint *first, uint tiles)
{
    uint t = get_global_id(0), low = 0, high = rows;
    while (low < high) {
        uint middle = low + (high - low) / 2;
        if (start[middle] < t * TILE)
            low = middle + 1;
        else
            high = middle;
    }
    if (t <= tiles)
        first[t] = t < tiles ? low : rows;
}

float add_up(local const float *product, uint from, uint to)
{
    float8 sums = 0;
    for (to = min(to, (uint)TILE); from + 8 <= to; from += 8)
        sums += vload8(0, product + from);
    for (; from < to; from++)
        sums.s0 += product[from];
    return dot(sums.lo + sums.hi, (float4)1);
}

kernel void sparse_v3_tiles(MATRIX, global const float *restrict x,
                            global float *restrict y,
                            global const uint *restrict first,
                            global float *restrict carry)
{
    local float product[TILE];

    // multiply-a-tile
    uint lid = get_local_id(0), t = get_group_id(0), base = t * TILE;
    uint count = start[rows], row0 = first[t], end = first[t + 1];
    uint mine = row0 + lid, head = start[row0];
    uint from = start[min(mine, end)], to = start[min(mine + 1, end)];
    #pragma unroll UNROLL
    #pragma clang loop vectorize(disable)
    for (uint j = 0; j < ITEMS; j++) {
        uint k = min(base + j * GROUP + lid, count - 1);
        product[j * GROUP + lid] = value[k] * x[column[k]];
    }
    barrier(CLK_LOCAL_MEM_FENCE); // every product is written

    if (mine < end)
        y[mine] = add_up(product, from - base, to - base);
    if (lid == GROUP - 1)
        carry[t] = add_up(product, 0, head - base);
    for (uint row = mine + GROUP; row < end; row += GROUP)
        y[row] = add_up(product, start[row] - base, start[row + 1] - base);
}

kernel void add_carries(global float *y, global const uint *first,
                        global const float *carry, uint tiles)
{
    uint t = get_global_id(0);
    if (t == 0 || t >= tiles || first[t - 1] == first[t])
        return;
    float sum = 0;
    for (uint u = t; u < tiles && first[u] == first[t]; u++)
        sum += carry[u];
    y[first[t] - 1] += sum;
}

#define CHUNK 16

float add_row(local const float *product, local const float *chunk,
              uint from, uint to)
{
    uint a = (from + CHUNK - 1) / CHUNK, b = min(to, (uint)TILE) / CHUNK;
    if (b <= a + 1)
        return add_up(product, from, to);
    return add_up(product, from, a * CHUNK) + add_up(chunk, a, b) +
           add_up(product, b * CHUNK, to);
}

kernel void sparse_v4_chunks(MATRIX, global const float *restrict x,
                             global float *restrict y,
                             global const uint *restrict first,
                             global float *restrict carry)
{
    local float product[TILE], chunk[TILE / CHUNK + 1];

    // multiply-a-tile
    uint lid = get_local_id(0), t = get_group_id(0), base = t * TILE;
    uint count = start[rows], row0 = first[t], end = first[t + 1];
    uint mine = row0 + lid, head = start[row0];
    uint from = start[min(mine, end)], to = start[min(mine + 1, end)];
    #pragma unroll UNROLL
    #pragma clang loop vectorize(disable)
    for (uint j = 0; j < ITEMS; j++) {
        uint k = min(base + j * GROUP + lid, count - 1);
        product[j * GROUP + lid] = value[k] * x[column[k]];
    }
    barrier(CLK_LOCAL_MEM_FENCE); // every product is written

    for (uint c = lid; c < TILE / CHUNK; c += GROUP) {
        uint twist = c / 2 % CHUNK;
        float sum = 0;
#pragma unroll
        for (uint i = 0; i < CHUNK; i++)
            sum += product[(c * CHUNK + twist) ^ i];
        chunk[c] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE); // every chunk is summed
    if (mine < end)
        y[mine] = add_row(product, chunk, from - base, to - base);
    if (lid == GROUP - 1)
        carry[t] = add_row(product, chunk, 0, head - base);
    for (uint row = mine + GROUP; row < end; row += GROUP)
        y[row] = add_row(product, chunk, start[row] - base,
                         start[row + 1] - base);
}
