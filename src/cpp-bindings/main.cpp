// Tangled from the chapter "cpp-bindings"; edit it there.
#include "bindings.hpp"

using GroupMax = cl::KernelFunctor<cl::Buffer, cl::Buffer,
                                   cl::LocalSpaceArg, cl_uint>;

static size_t group_size(const Session &session,
                         const cl::Kernel &kernel)
{
    size_t limit = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(
        session.device);
    if (limit < 2)
        lesson_skip("a reduction needs work-groups of two or more");
    size_t size = 2;
    while (size * 2 <= std::min<size_t>(limit, 256))
        size *= 2;
    return size;
}

static cl_int maximum(Session &session, GroupMax &group_max,
                      std::vector<cl_int> &values)
{
    size_t local = group_size(session, group_max.getKernel());
    size_t n = values.size();
    cl::Buffer in(session.queue, values.begin(), values.end(), true);
    do {
        size_t groups = (n + local - 1) / local;
        cl::Buffer out(session.context, CL_MEM_READ_WRITE,
                       groups * sizeof(cl_int));
        group_max(cl::EnqueueArgs(session.queue, groups * local, local),
                  in, out, cl::Local(local * sizeof(cl_int)), n);
        in = out;
        n = groups;
    } while (n > 1);
    cl_int result;
    session.queue.enqueueReadBuffer(in, CL_TRUE, 0, sizeof result,
                                    &result);
    return result;
}

int main()
try {
    Session session;
    GroupMax group_max(build(session, "-cl-std=CL1.2"), "group_max");

    // check
    for (size_t n : {1, 255, 257, 1031, 4099}) {
        std::vector<cl_int> values(n);
        for (cl_int &value : values)
            value = -2 - static_cast<cl_int>(host_random() >> 2);
        cl_int want = values[0];
        for (cl_int value : values)
            want = value > want ? value : want;
        cl_int got = maximum(session, group_max, values);
        check_ints("maximum", &got, &want, 1);
        printf("n = %4zu: the maximum is %d\n", n, got);

        want = values.back() = -1;
        got = maximum(session, group_max, values);
        check_ints("maximum at the end", &got, &want, 1);
    }
} catch (const cl::Error &error) {
    fprintf(stderr, "%s failed: %s (%d)\n", error.what(),
            lesson_error_name(error.err()), error.err());
    return EXIT_FAILURE;
}
