// Tangled from the chapter "local-memory"; edit it there.
// In every kernel here, a work-group TILE wide and of any height moves
// one tile. `in` has M rows and N columns, for any M and N.
kernel void copy(global const float *in, global float *out, uint M,
                 uint N)
{
    uint col = get_global_id(0), top = get_group_id(1) * TILE;
    for (uint y = get_local_id(1); y < TILE; y += get_local_size(1)) {
        uint row = top + y;
        if (row < M && col < N)
            out[row * N + col] = in[row * N + col];
    }
}

kernel void transpose_v1_direct(global const float *in,
                                global float *out, uint M, uint N)
{
    uint col = get_global_id(0), top = get_group_id(1) * TILE;
    for (uint y = get_local_id(1); y < TILE; y += get_local_size(1)) {
        uint row = top + y;
        if (row < M && col < N)
            out[col * M + row] = in[row * N + col];
    }
}

kernel void transpose_v2_tiled(global const float *in,
                               global float *out, uint M, uint N)
{
    local float tile[TILE][TILE];

    // through-the-tile
    uint x = get_local_id(0);
    uint left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    for (uint y = get_local_id(1); y < TILE; y += get_local_size(1))
        if (top + y < M && left + x < N)
            tile[y][x] = in[(top + y) * N + left + x];
    // Every store to the tile comes before any load from it.
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint y = get_local_id(1); y < TILE; y += get_local_size(1))
        if (left + y < N && top + x < M)
            out[(left + y) * M + top + x] = tile[x][y];
}

kernel void transpose_v3_padded(global const float *in,
                                global float *out, uint M, uint N)
{
    local float tile[TILE][TILE + 1];

    // through-the-tile
    uint x = get_local_id(0);
    uint left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    for (uint y = get_local_id(1); y < TILE; y += get_local_size(1))
        if (top + y < M && left + x < N)
            tile[y][x] = in[(top + y) * N + left + x];
    // Every store to the tile comes before any load from it.
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint y = get_local_id(1); y < TILE; y += get_local_size(1))
        if (left + y < N && top + x < M)
            out[(left + y) * M + top + x] = tile[x][y];
}
