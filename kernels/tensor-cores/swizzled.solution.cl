// Tangled from the chapter "tensor-cores"; edit it there.
uint place(uint row, uint col)
{
    return 32 * row + (col ^ row);
}

kernel void swizzled(global const float *b, global float *bt, uint k,
                     uint n, local float *tile)
{
    uint x = get_local_id(0);
    uint row0 = 32 * get_group_id(1), col0 = 32 * get_group_id(0);
    for (uint y = get_local_id(1); y < 32; y += 4)
        if (row0 + y < k && col0 + x < n)
            tile[place(y, x)] = b[(row0 + y) * n + col0 + x];
    barrier(CLK_LOCAL_MEM_FENCE); // written before being read
    for (uint y = get_local_id(1); y < 32; y += 4)
        if (col0 + y < n && row0 + x < k)
            bt[(col0 + y) * k + row0 + x] = tile[place(x, y)];
}
