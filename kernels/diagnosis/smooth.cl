// Tangled from the chapter "diagnosis"; edit it there.
float average(global const float *in, uint x, uint y, uint side)
{
    uint left = x - (x > 0), right = x + (x + 1 < side);
    uint up = y - (y > 0), down = y + (y + 1 < side);
    float sum = in[y * side + left] + in[y * side + right];
    sum += in[up * side + x] + in[down * side + x];
    return 0.25f * sum;
}

// One work-item replaces one point by the mean of its neighbours.
kernel void smooth_v1(global const float *in, global float *out,
                      uint side)
{
    uint y = get_global_id(0), x = get_global_id(1);
    if (x < side && y < side)
        out[y * side + x] = average(in, x, y, side);
}

kernel void smooth_v2(global const float *in, global float *out,
                      uint side)
{
    uint x = get_global_id(0), y = get_global_id(1);
    if (x < side && y < side)
        out[y * side + x] = average(in, x, y, side);
}
