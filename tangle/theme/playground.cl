kernel void reverse(global const int *in, global int *out,
                    local int *shared)
{
    size_t me = get_local_id(0), n = get_local_size(0);
    shared[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = shared[n - 1 - me];
}
