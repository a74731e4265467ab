// Tangled from the chapter "diagnosis"; edit it there.
kernel void positives(global const int *x, global uint *count, uint n)
{
    local uint ours;
    uint i = get_global_id(0);
    if (get_local_id(0) == 0)
        ours = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n && x[i] > 0)
        atomic_inc(&ours);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_add(count, ours);
}
