// Tangled from the chapter "softmax"; edit it there.
uint line_start(uint line, uint length, uint inner)
{
    return line / inner * length * inner + line % inner;
}

kernel void log_softmax(global const float *x, global float *y,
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
        sum += exp(x[k * inner] - top);
    float log_sum = log(sum);
    for (uint k = 0; k < length; k++)
        y[k * inner] = (x[k * inner] - top) - log_sum;
}
