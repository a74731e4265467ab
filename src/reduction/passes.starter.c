// Tangled from the chapter "reduction"; edit it there.
#include "lesson.h"

float sum_of(const Lesson *cl, cl_kernel tree, cl_mem data, cl_uint n,
             size_t group)
{
    float sum = 0;
    lesson_read(cl, data, sizeof sum, &sum);
    return sum;
}
