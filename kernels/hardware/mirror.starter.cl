// Tangled from the chapter "hardware"; edit it there.
kernel void mirror(global const float *in, global float *out,
                   uint width, uint height)
{
    uint row = get_global_id(0), col = get_global_id(1);
    if (row < height && col < width)
        out[row * width + col] = in[row * width + width - 1 - col];
}
