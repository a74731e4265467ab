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

// Any number of work-groups; each writes one element of `out`.
kernel void reduce_stretch(global const float *in, global float *out,
                           uint count, local float *cell)
{
    // find-my-stretch
    uint size = get_local_size(0);
    uint steps = count / (uint)get_global_size(0) + 1;
    uint i = get_group_id(0) * steps * size + get_local_id(0);
    uint end = min(count, i + steps * size);

    float mine = IDENTITY;
    for (; i < end; i += size)
        mine = COMBINE(mine, in[i]);
    float result = group_reduce(mine, cell);
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = result;
}

kernel void reduce_fast(global const float *in, global float *out,
                        uint n, local float *cell)
{
    uint count = n / 4;

    // find-my-stretch
    uint size = get_local_size(0);
    uint steps = count / (uint)get_global_size(0) + 1;
    uint i = get_group_id(0) * steps * size + get_local_id(0);
    uint end = min(count, i + steps * size);

    global const float4 *x = (global const float4 *)in;
    float4 four = IDENTITY;
#ifndef ONE_AT_A_TIME
    for (; i + 3 * size < end; i += 4 * size) {
        float4 a = COMBINE(x[i], x[i + size]);
        float4 b = COMBINE(x[i + 2 * size], x[i + 3 * size]);
        four = COMBINE(four, COMBINE(a, b));
    }
#endif
    for (; i < end; i += size)
        four = COMBINE(four, x[i]);

    // join-the-chains
    float mine = COMBINE(COMBINE(four.x, four.y), COMBINE(four.z, four.w));
    if (get_global_id(0) == 0)
        for (uint j = 4 * count; j < n; j++)
            mine = COMBINE(mine, in[j]);
    float result = group_reduce(mine, cell);
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = result;
}
