// Tangled from the chapter "reduction"; edit it there.
#ifdef MAXIMUM
#define COMBINE(a, b) fmax(a, b)
#define IDENTITY (-INFINITY)
#else
#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f
#endif

kernel void unset(global const float *in, global float *out, uint n,
                  local float *cell)
{
    uint i = get_global_id(0), lid = get_local_id(0);
    if (i < n)
        cell[lid] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        if (lid < stride)
            cell[lid] = COMBINE(cell[lid], cell[lid + stride]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        out[get_group_id(0)] = cell[0];
}

// Combines one value from each work-item. The whole group must call it.
// The group's size is a power of two, with one cell per work-item.
float group_reduce(float value, local float *cell)
{
    uint lid = get_local_id(0);
    cell[lid] = value;
    // Every cell is written before any is read.
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        if (lid < stride)
            cell[lid] = COMBINE(cell[lid], cell[lid + stride]);
        // This round's writes come before the next round's reads.
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return cell[0];
}

kernel void zero(global const float *in, global float *out, uint n,
                 local float *cell)
{
    size_t i = get_global_id(0);
    float result = group_reduce(i < n ? in[i] : 0.0f, cell);
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = result;
}
