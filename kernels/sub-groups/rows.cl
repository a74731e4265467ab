// Tangled from the chapter "sub-groups"; edit it there.
#if defined(cl_khr_subgroups) && __OPENCL_C_VERSION__ >= 200
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#ifdef PTX
#define get_sub_group_id() ((uint)get_local_id(0) / 32)
#define get_sub_group_local_id() ((uint)get_local_id(0) % 32)
#define get_num_sub_groups() (((uint)get_local_size(0) + 31) / 32)
#define get_sub_group_size() \
    min(32u, (uint)get_local_size(0) - 32 * get_sub_group_id())
#define sub_group_shuffle warp_shuffle
#define sub_group_broadcast warp_shuffle

float warp_shuffle(float value, uint source)
{
    uint lanes = 0xffffffffu >> (32 - get_sub_group_size());
    float other;
    asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, %3;"
                 : "=f"(other) : "f"(value), "r"(source), "r"(lanes));
    return other;
}
#endif

#if defined(BUILT_IN) || defined(SHUFFLE)
#ifdef BUILT_IN
float lane_sum(float value)
{
    return sub_group_reduce_add(value);
}
#endif
#ifdef SHUFFLE
float lane_sum(float value)
{
    uint lane = get_sub_group_local_id(), size = get_sub_group_size();
    for (uint stride = 1; stride < size; stride *= 2) {
        uint source = min(lane + stride, size - 1);
        float other = sub_group_shuffle(value, source);
        if (lane + stride < size)
            value += other;
    }
    return sub_group_broadcast(value, 0);
}
#endif

float group_sum(float value, local float *cell)
{
    uint lane = get_sub_group_local_id();
    value = lane_sum(value);
    if (lane == 0)
        cell[get_sub_group_id()] = value;
    // Every sub-group's sum is stored before any is read.
    barrier(CLK_LOCAL_MEM_FENCE);
    value = 0;
    for (uint s = lane; s < get_num_sub_groups();
         s += get_sub_group_size())
        value += cell[s];
    return lane_sum(value);
}
#else
// operation, from the chapter "reduction"
#ifdef MAXIMUM
#define COMBINE(a, b) fmax(a, b)
#define IDENTITY (-INFINITY)
#else
#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f
#endif

// group-reduce, from the chapter "reduction"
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

float group_sum(float value, local float *cell)
{
    return group_reduce(value, cell);
}
#endif

// One work-group sums one row.
kernel void sum_rows(global const float *x, global float *sums,
                     uint length, local float *cell)
{
    x += get_group_id(0) * length;
    float mine = 0;
    for (uint k = get_local_id(0); k < length; k += get_local_size(0))
        mine += x[k];
    float sum = group_sum(mine, cell);
    if (get_local_id(0) == 0)
        sums[get_group_id(0)] = sum;
}

#if defined(BUILT_IN) || defined(SHUFFLE)
// One sub-group sums one row at a time.
kernel void sum_narrow(global const float *x, global float *sums,
                       uint length, uint rows)
{
    uint first = 32 * get_group_id(0), lane = get_sub_group_local_id();
    for (uint row = first + get_sub_group_id();
         row < min(first + 32, rows); row += get_num_sub_groups()) {
        float mine = 0;
        for (uint k = lane; k < length; k += get_sub_group_size())
            mine += x[row * length + k];
        float sum = lane_sum(mine);
        if (lane == 0)
            sums[row] = sum;
    }
}
#endif
#ifdef BUILT_IN
kernel void describe(global uint *out)
{
    if (get_local_id(0) == 0) {
        out[0] = get_num_sub_groups();
        out[1] = get_max_sub_group_size();
    }
}
#endif
