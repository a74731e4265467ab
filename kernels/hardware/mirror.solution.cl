// Tangled from the chapter "hardware"; edit it there.
kernel void mirror(global const float *in, global float *out,
                   uint width, uint height)
{
    uint row = 8 * get_group_id(0) + get_local_id(1);
    uint col = 8 * get_group_id(1) + get_local_id(0);
    if (row < height && col < width)
        out[row * width + col] = in[row * width + width - 1 - col];
}
