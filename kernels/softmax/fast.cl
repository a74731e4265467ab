// Tangled from the chapter "softmax"; edit it there.
#define KEEP 16

float combine(float value, bool maximum, local float *cell)
{
    uint lid = get_local_id(0);
    cell[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint stride = GROUP / 2; stride > 0; stride /= 2) {
        if (lid < stride) {
            float a = cell[lid], b = cell[lid + stride];
            cell[lid] = maximum ? fmax(a, b) : a + b;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return cell[0];
}

// One work-group of GROUP, a power of two, normalises one row.
kernel void softmax_fast(global const float *x, global float *y,
                         uint length)
{
    local float tops[GROUP], sums[GROUP];
    uint lid = get_local_id(0);
    x += get_group_id(0) * length;
    y += get_group_id(0) * length;

    // keep-and-find-the-top
    float kept[KEEP], top = -INFINITY;
    #pragma unroll
    for (uint j = 0; j < KEEP; j++) {
        uint k = j * GROUP + lid;
        kept[j] = k < length ? x[k] : -INFINITY;
        top = fmax(top, kept[j]);
    }
    uint rest = KEEP * GROUP + lid;
    for (uint k = rest; k < length; k += GROUP)
        top = fmax(top, x[k]);
    top = combine(top, true, tops);

    // replace-and-sum
    float sum = 0;
    #pragma unroll
    for (uint j = 0; j < KEEP; j++) {
        kept[j] = EXP(kept[j] - top);
        sum += kept[j];
    }
    for (uint k = rest; k < length; k += GROUP)
        sum += EXP(x[k] - top);
    float scale = 1 / combine(sum, false, sums);

    // scale-and-write
    #pragma unroll
    for (uint j = 0; j < KEEP; j++)
        if (j * GROUP + lid < length)
            y[j * GROUP + lid] = kept[j] * scale;
    for (uint k = rest; k < length; k += GROUP)
        y[k] = EXP(x[k] - top) * scale;
}
