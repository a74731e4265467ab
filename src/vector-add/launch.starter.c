// Tangled from the chapter "vector-add"; edit it there.
#include "lesson.h"

void launch_add(cl_command_queue queue, cl_kernel add, cl_mem a, cl_mem b,
                cl_mem c, size_t n, size_t group)
{
}
