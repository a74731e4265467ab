// Tangled from the chapter "softmax"; edit it there.
// The group's maximum or sum, returned to every work-item.
float combine(float value, bool maximum, local float *cell)
{
    uint lid = get_local_id(0);
    cell[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        if (lid < stride) {
            float a = cell[lid], b = cell[lid + stride];
            cell[lid] = maximum ? fmax(a, b) : a + b;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    float result = cell[0];
    // All have read the result before the next call overwrites it.
    barrier(CLK_LOCAL_MEM_FENCE);
    return result;
}

kernel void log_sum_exp(global const float *x, global float *out,
                        uint length)
{
    local float cell[64];

    // my-share-online
    x += get_group_id(0) * length;
    float top = -FLT_MAX, sum = 0;
    for (uint k = get_local_id(0); k < length; k += get_local_size(0)) {
        float score = x[k], e = exp(-fabs(score - top));
        sum = score > top ? sum * e + 1 : sum + e;
        top = fmax(top, score);
    }

    float row_top = combine(top, true, cell);
    float row_sum = combine(sum * exp(top - row_top), false, cell);
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = row_top + log(row_sum);
}
