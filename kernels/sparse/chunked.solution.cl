// Tangled from the chapter "sparse"; edit it there.
kernel void chunked(global const uint *start, uint rows,
                    global const float *product,
                    global const float *chunk, global float *y)
{
    uint row = get_global_id(0);
    if (row >= rows)
        return;
    uint k = start[row], to = start[row + 1];
    float sum = 0;
    for (; k < to && k % 16 != 0; k++)
        sum += product[k];
    for (; k + 16 <= to; k += 16)
        sum += chunk[k / 16];
    for (; k < to; k++)
        sum += product[k];
    y[row] = sum;
}
