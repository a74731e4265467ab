// Tangled from the chapter "atomics"; edit it there.
void add_float(volatile global uint *bits, float value)
{
    uint expected, found = as_uint(0.0f);
    do {
        expected = found;
        uint wanted = as_uint(as_float(expected) + value);
        found = atomic_cmpxchg(bits, expected, wanted);
    } while (found != expected);
}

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

// Adds all of x to the total, with any number of work-groups.
kernel void sum(global const float *x, global uint *total, uint n,
                local float *cell)
{
    float mine = 0;
    for (uint i = get_global_id(0); i < n; i += get_global_size(0))
        mine += x[i];
    float ours = group_reduce(mine, cell);
    if (get_local_id(0) == 0)
        add_float(total, ours);
}
