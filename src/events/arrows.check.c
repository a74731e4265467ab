// Tangled from the chapter "events"; edit it there.
#include "answer.h"

cl_event enqueue_all(cl_command_queue queue, const cl_kernel smooth[2],
                     cl_kernel subtract, size_t n, const cl_event arrived[2]);

static void arrive(const Lesson *cl, cl_command_queue q, cl_program p, int first)
{
    cl_int n = 50, radius = 0;
    float *x = host_random_floats(100, 1, 2), got[50] = {0}, want[50];
    cl_mem m[5]; // two channels, the same smoothed, and their difference
    for (int i = 0; i < 5; i++)
        m[i] = lesson_buffer(cl, sizeof got, got);
    cl_kernel k[3];
    cl_event arrived[2];
    for (int i = 0; i < 2; i++) {
        k[i] = lesson_kernel(p, "smooth");
        SET_ARG(k[i], 0, m[i]), SET_ARG(k[i], 1, m[2 + i]);
        SET_ARG(k[i], 2, n), SET_ARG(k[i], 3, radius);
        arrived[i] = clCreateUserEvent(cl->context, NULL);
    }
    k[2] = lesson_kernel(p, "subtract");
    SET_ARG(k[2], 0, m[2]), SET_ARG(k[2], 1, m[3]);
    SET_ARG(k[2], 2, m[4]), SET_ARG(k[2], 3, n);
    cl_event done = enqueue_all(q, k, k[2], n, arrived);
    for (int turn = 0, i = first; turn < 2; turn++, i = !i) {
        lesson_write(cl, m[i], sizeof got, x + n * i);
        CL_CHECK(clSetUserEventStatus(arrived[i], CL_COMPLETE));
        if (cl->is_simulator) {
            lesson_read(cl, m[2 + i], sizeof got, got);
            check_that(got[0] == x[n * i], "channel %d was smoothed before "
                       "it arrived, or still waits although it has", i);
        }
    }
    CL_CHECK(clWaitForEvents(1, &done));
    lesson_read(cl, m[4], sizeof got, got);
    for (int i = 0; i < n; i++)
        want[i] = x[i] - x[n + i];
    check_floats("the difference, which must wait for both channels,", got,
                 want, n, 1e-6);
    for (int i = 0; i < 5; i++)
        clReleaseMemObject(m[i]);
    for (int i = 0; i < 3; i++)
        clReleaseKernel(k[i]), clReleaseEvent(i < 2 ? arrived[i] : done);
    free(x);
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_program p = lesson_build(&cl, "kernels/events/filter.cl", NULL);
    cl_command_queue q = clCreateCommandQueue(cl.context, cl.device,
        lesson_device_number(cl.device, CL_DEVICE_QUEUE_PROPERTIES) &
            CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    arrive(&cl, q, p, 0);
    arrive(&cl, q, p, 1);
    clReleaseCommandQueue(q), clReleaseProgram(p);
    answer_close(&cl);
    return 0;
}
