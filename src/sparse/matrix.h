// Tangled from the chapter "sparse"; edit it there.
#ifndef SPARSE_MATRIX_H
#define SPARSE_MATRIX_H

#include "harness.h"

typedef struct {
    cl_uint rows, count, *start, *column;
    float *value;
} Matrix;

static inline void multiply_in_c(const Matrix *m, const float *x,
                                 float *y)
{
    for (cl_uint r = 0; r < m->rows; r++) {
        double sum = 0;
        for (cl_uint k = m->start[r]; k < m->start[r + 1]; k++)
            sum += (double)m->value[k] * x[m->column[k]];
        y[r] = sum;
    }
}

static inline cl_uint row_length(cl_uint rows, bool even)
{
    double chance = (host_random() + 1.0) / 0x1p32;
    return even ? 27 : fmin(2.5 / chance - 0.6, fmin(rows, 65536));
}

static inline Matrix matrix_new(cl_uint rows, bool even)
{
    Matrix m = {rows, .start = host_alloc(rows + 1, sizeof(cl_uint))};
    for (cl_uint r = 0; r < rows; r++)
        m.start[r + 1] = m.count += row_length(rows, even);
    m.column = host_alloc(m.count, sizeof *m.column);
    m.value = host_random_floats(m.count, -1, 1);
    cl_uint span = rows < 131072 ? rows : 131072;
    for (cl_uint r = 0; r < rows; r++) {
        cl_uint left = fmin(fmax(r - span / 2.0, 0), rows - span);
        cl_uint length = m.start[r + 1] - m.start[r];
        double step = (double)span / length;
        for (cl_uint j = 0; j < length; j++)
            m.column[m.start[r] + j] =
                left + (cl_uint)(j * step) +
                host_random() % (cl_uint)fmax(step, 1);
    }
    return m;
}

#endif
