// Tangled from the chapter "cpp-bindings"; edit it there.
#include "bindings.hpp"

static cl_uint show(const char *when, const cl::Buffer &buffer)
{
    cl_uint count = buffer.getInfo<CL_MEM_REFERENCE_COUNT>();
    printf("%-16s reference count %u\n", when, count);
    return count;
}

static void go_wrong(const Session &session, const cl::Buffer &buffer)
{
    cl::Buffer copy = buffer;
    show("after a copy:", copy);
    cl::Kernel kernel(build(session, "-cl-std=CL1.2"), "group_min");
}

int main()
try {
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    Session session;

    // catching
    cl::Buffer buffer(session.context, CL_MEM_READ_WRITE, 64);
    cl_uint before = show("at first:", buffer);
    cl_int status = CL_SUCCESS;
    try {
        go_wrong(session, buffer);
    } catch (const cl::Error &error) {
        status = error.err();
        printf("caught %s: %s\n", error.what(), lesson_error_name(status));
    }
    check_that(status == CL_INVALID_KERNEL_NAME, "the wrong exception");
    check_that(show("afterwards:", buffer) == before, "the copy leaked");
    size_t logged = 0;
    try {
        build(session, "-cl-std=CL1.2 -Dlid=0");
    } catch (const cl::BuildError &error) {
        for (const auto &device_and_log : error.getBuildLog())
            logged += device_and_log.second.size();
        printf("caught %s: a log of %zu bytes\n", error.what(), logged);
    }
    check_that(logged > 0, "no build log");
} catch (const cl::Error &error) {
    lesson_check(error.err(), error.what(), __FILE__, __LINE__);
}
