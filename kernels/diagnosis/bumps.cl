// Tangled from the chapter "diagnosis"; edit it there.
// One work-item adds up 32 bell curves at one point.
kernel void bumps(global const float *in, global float *out, uint n,
                  float power)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float x = in[i], sum = 0;
    for (int centre = 0; centre < 32; centre++) {
        float d = fabs(x - centre);
#ifdef SQUARE
        sum += exp(-d * d);
#else
        sum += exp(-pow(d, power));
#endif
    }
    out[i] = sum;
}
