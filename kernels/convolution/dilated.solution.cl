// Tangled from the chapter "convolution"; edit it there.
kernel void dilated(global const float *in, global const float *filter,
                    global float *out, int height, int width,
                    int channels, int stride, int dilation)
{
    int c = get_global_id(0), x = get_global_id(1);
    int y = get_global_id(2), out_width = (width + stride - 1) / stride;
    if (c >= channels)
        return;
    float sum = 0;
    for (int tap = 0; tap < 9; tap++) {
        int iy = y * stride + (tap / 3 - 1) * dilation;
        int ix = x * stride + (tap % 3 - 1) * dilation;
        if (iy >= 0 && iy < height && ix >= 0 && ix < width)
            sum += in[(iy * width + ix) * channels + c] *
                   filter[tap * channels + c];
    }
    out[(y * out_width + x) * channels + c] = sum;
}
