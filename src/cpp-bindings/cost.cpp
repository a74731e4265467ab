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

template <typename Launch>
static void measure(const char *name, Session &session, cl::Buffer &out,
                    Launch launch)
{
    cl_int got = 0, want = -3;
    session.queue.enqueueWriteBuffer(out, CL_TRUE, 0, sizeof got, &got);
    launch();
    session.queue.enqueueReadBuffer(out, CL_TRUE, 0, sizeof got, &got);
    check_ints(name, &got, &want, 1);
    Timing timing{};
    while (timing_lap(&timing)) {
        for (int i = 0; i < 100; i++)
            launch();
        session.queue.finish();
    }
    report_timing(name, &timing, 0, nullptr, "100 launches");
}

int main()
try {
    Session session;
    GroupMax group_max(build(session, "-cl-std=CL1.2"), "group_max");
    cl::Kernel kernel = group_max.getKernel();
    std::vector<cl_int> values = {-7, -3};
    size_t n = std::min(values.size(), group_size(session, kernel));
    cl::Buffer in(session.queue, values.begin(), values.end(), true);
    cl::Buffer out(session.context, CL_MEM_READ_WRITE, sizeof(cl_int));

    // race
    auto with_functor = [&] {
        group_max(cl::EnqueueArgs(session.queue, n, n), in, out,
                  cl::Local(n * sizeof(cl_int)), n);
    };
    auto with_c = [&] {
        CL_CHECK(clEnqueueNDRangeKernel(session.queue(), kernel(), 1,
                                        nullptr, &n, &n, 0, nullptr,
                                        nullptr));
    };
    measure("functor", session, out, with_functor);
    measure("c", session, out, with_c);
} catch (const cl::Error &error) {
    lesson_check(error.err(), error.what(), __FILE__, __LINE__);
}
