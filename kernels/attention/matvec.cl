// Tangled from the chapter "attention"; edit it there.
// One work-item computes one element of y.
kernel void matvec_v1_rows(global const float *a, global const float *x,
                           global float *y, uint rows, uint columns)
{
    uint row = get_global_id(0);
    if (row >= rows)
        return;
    float sum = 0;
    for (uint k = 0; k < columns; k++)
        sum += a[row * columns + k] * x[k];
    y[row] = sum;
}

// combine-in-group, from the chapter "softmax"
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

// One work-group, of a power of two up to 256, computes one element.
kernel void matvec_v2_group(global const float *a,
                            global const float *x, global float *y,
                            uint rows, uint columns)
{
    local float cell[256];
    uint row = get_group_id(0), size = get_local_size(0);
    float sum = 0;
    for (uint k = get_local_id(0); k < columns; k += size)
        sum += a[row * columns + k] * x[k];
    sum = combine(sum, false, cell);
    if (get_local_id(0) == 0)
        y[row] = sum;
}

kernel void matvec_v3_vectors(global const float *a,
                              global const float *x, global float *y,
                              uint rows, uint columns)
{
    local float cell[256];
    uint lid = get_local_id(0), size = get_local_size(0);
    uint quads = columns % 4 ? 0 : columns / 4;
    a += get_group_id(0) * columns;
    float4 sum = 0;
#pragma unroll 4
    for (uint k = lid; k < quads; k += size)
        sum += ((global const float4 *)a)[k] *
               ((global const float4 *)x)[k];
    for (uint k = 4 * quads + lid; k < columns; k += size)
        sum.x += a[k] * x[k];
    float total = combine(sum.x + sum.y + sum.z + sum.w, false, cell);
    if (lid == 0)
        y[get_group_id(0)] = total;
}
