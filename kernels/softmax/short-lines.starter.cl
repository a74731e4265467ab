// Tangled from the chapter "softmax"; edit it there.
kernel void short_lines(global const float *x, global float *y,
                        uint lines, uint length, uint inner)
{
    uint line = get_global_id(0), start = line * length;
    if (line >= lines)
        return;
    float top = -INFINITY, sum = 0;
    for (uint k = 0; k < length; k++)
        top = fmax(top, x[start + k]);
    for (uint k = 0; k < length; k++)
        sum += exp(x[start + k] - top);
    for (uint k = 0; k < length; k++)
        y[start + k] = exp(x[start + k] - top) / sum;
}
