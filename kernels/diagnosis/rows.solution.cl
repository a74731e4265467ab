// Tangled from the chapter "diagnosis"; edit it there.
kernel void rows(global const int *x, global int *out)
{
    local int tile[32][33];
    uint me = get_local_id(0), top = get_group_id(0) * 32;
    for (uint row = 0; row < 32; row++)
        tile[row][me] = x[(top + row) * 32 + me];
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = 0;
    for (uint col = 0; col < 32; col++)
        sum += tile[me][col];
    out[top + me] = sum;
}
