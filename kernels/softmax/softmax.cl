// Tangled from the chapter "softmax"; edit it there.
uint line_start(uint line, uint length, uint inner)
{
    return line / inner * length * inner + line % inner;
}

#ifndef EXP
#define EXP exp
#endif

// One work-item normalises one line.
kernel void softmax_v1_formula(global const float *x, global float *y,
                               uint lines, uint length, uint inner)
{
    // find-my-line
    uint line = get_global_id(0);
    if (line >= lines)
        return;
    uint start = line_start(line, length, inner);
    x += start;
    y += start;

    float sum = 0;
    for (uint k = 0; k < length; k++)
        sum += EXP(x[k * inner]);
    for (uint k = 0; k < length; k++)
        y[k * inner] = EXP(x[k * inner]) / sum;
}

kernel void softmax_v2_shifted(global const float *x, global float *y,
                               uint lines, uint length, uint inner)
{
    // find-my-line
    uint line = get_global_id(0);
    if (line >= lines)
        return;
    uint start = line_start(line, length, inner);
    x += start;
    y += start;

    float top = -INFINITY, sum = 0;
    for (uint k = 0; k < length; k++)
        top = fmax(top, x[k * inner]);
    for (uint k = 0; k < length; k++)
        sum += EXP(x[k * inner] - top);
    float scale = 1 / sum;
    for (uint k = 0; k < length; k++)
        y[k * inner] = EXP(x[k * inner] - top) * scale;
}

kernel void softmax_v3_online(global const float *x, global float *y,
                              uint lines, uint length, uint inner)
{
    // find-my-line
    uint line = get_global_id(0);
    if (line >= lines)
        return;
    uint start = line_start(line, length, inner);
    x += start;
    y += start;

    float top = -FLT_MAX, sum = 0;
    for (uint k = 0; k < length; k++) {
        float score = x[k * inner];
        float e = EXP(-fabs(score - top));
        sum = score > top ? sum * e + 1 : sum + e;
        top = fmax(top, score);
    }
    float scale = 1 / sum;
    for (uint k = 0; k < length; k++)
        y[k * inner] = EXP(x[k * inner] - top) * scale;
}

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

// One work-group, of a power of two up to 256, normalises one line.
kernel void softmax_v4_group(global const float *x, global float *y,
                             uint lines, uint length, uint inner)
{
    local float cell[256];
    uint lid = get_local_id(0), size = get_local_size(0);
    uint start = line_start(get_group_id(0), length, inner);
    x += start;
    y += start;
    float top = -INFINITY, sum = 0;
    for (uint k = lid; k < length; k += size)
        top = fmax(top, x[k * inner]);
    top = combine(top, true, cell);
    for (uint k = lid; k < length; k += size)
        sum += EXP(x[k * inner] - top);
    float scale = 1 / combine(sum, false, cell);
    for (uint k = lid; k < length; k += size)
        y[k * inner] = EXP(x[k * inner] - top) * scale;
}
