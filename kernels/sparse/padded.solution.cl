// Tangled from the chapter "sparse"; edit it there.
kernel void padded(global const int *column, global const float *value,
                   uint rows, uint width, global const float *x,
                   global float *y)
{
    uint row = get_global_id(0);
    if (row >= rows)
        return;
    float sum = 0;
    for (uint j = 0; j < width; j++)
        sum += value[j * rows + row] * x[column[j * rows + row]];
    y[row] = sum;
}
