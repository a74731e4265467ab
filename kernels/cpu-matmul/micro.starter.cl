// Tangled from the chapter "cpu-matmul"; edit it there.
kernel void micro(global const float *a, global const float *strip,
                  global float *c, uint k)
{
    uint row = 4 * get_global_id(0);
    for (uint i = row; i < row + 4; i++)
        for (uint j = 0; j < 8; j++) {
            float sum = 0;
            for (uint p = 0; p < k; p++)
                sum += a[i * k + p] * strip[p * 8 + j];
            c[i * 8 + j] = sum;
        }
}
