// Tangled from the chapter "convolution"; edit it there.
kernel void dilated(global const float *in, global const float *filter,
                    global float *out, int height, int width,
                    int channels, int stride, int dilation)
{
}
