// Tangled from the chapter "reduction"; edit it there.
#ifdef MAXIMUM
#define COMBINE(a, b) fmax(a, b)
#define IDENTITY (-INFINITY)
#else
#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f
#endif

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

// Each work-group turns its stretch of `in` into one element of `out`.
kernel void reduce_v1_tree(global const float *in, global float *out,
                           uint n, local float *cell)
{
    size_t i = get_global_id(0);
    float result = group_reduce(i < n ? in[i] : IDENTITY, cell);
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = result;
}

#define PER_ITEM 32

// Neighbouring work-items read neighbouring elements at each step.
kernel void reduce_v2_interleaved(global const float *in,
                                  global float *out, uint n,
                                  local float *cell)
{
    uint size = get_local_size(0);
    uint i = get_group_id(0) * size * PER_ITEM + get_local_id(0);
    float mine = IDENTITY;
    for (uint k = 0; k < PER_ITEM && i < n; k++, i += size)
        mine = COMBINE(mine, in[i]);
    float result = group_reduce(mine, cell);
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = result;
}

// Each work-item reads consecutive elements.
kernel void reduce_v3_consecutive(global const float *in,
                                  global float *out, uint n,
                                  local float *cell)
{
    uint i = get_global_id(0) * PER_ITEM;
    float mine = IDENTITY;
    for (uint k = 0; k < PER_ITEM && i < n; k++, i++)
        mine = COMBINE(mine, in[i]);
    float result = group_reduce(mine, cell);
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = result;
}
