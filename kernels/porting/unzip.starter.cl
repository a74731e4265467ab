// Tangled from the chapter "porting"; edit it there.
kernel void unzip(global const float *in, global float *out, uint n)
{
}
