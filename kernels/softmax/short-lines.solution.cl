// Tangled from the chapter "softmax"; edit it there.
uint line_start(uint line, uint length, uint inner)
{
    return line / inner * length * inner + line % inner;
}

kernel void short_lines(global const float *x, global float *y,
                        uint lines, uint length, uint inner)
{
    uint line = get_global_id(0);
    if (line >= lines)
        return;
    uint start = line_start(line, length, inner);
    float kept[16], top = -INFINITY, sum = 0;
    for (uint k = 0; k < 16; k++) {
        kept[k] = k < length ? x[start + k * inner] : -INFINITY;
        top = fmax(top, kept[k]);
    }
    for (uint k = 0; k < 16; k++) {
        kept[k] = exp(kept[k] - top);
        sum += kept[k];
    }
    float scale = 1 / sum;
    for (uint k = 0; k < 16; k++)
        if (k < length)
            y[start + k * inner] = kept[k] * scale;
}
