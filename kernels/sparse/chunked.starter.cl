// Tangled from the chapter "sparse"; edit it there.
kernel void chunked(global const uint *start, uint rows,
                    global const float *product,
                    global const float *chunk, global float *y)
{
    uint row = get_global_id(0);
    if (row >= rows)
        return;
    float sum = 0;
    for (uint k = start[row]; k < start[row + 1]; k++)
        sum += product[k];
    y[row] = sum;
}
