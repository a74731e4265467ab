// Tangled from the chapter "cpp-bindings"; edit it there.
#ifndef CPP_BINDINGS_BINDINGS_HPP
#define CPP_BINDINGS_BINDINGS_HPP

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <algorithm>

#include "lesson.h"

inline cl::Device chosen_device()
{
    cl_device_id all[LESSON_MAX_DEVICES];
    int index = lesson_choose_device(all, lesson_list_devices(all),
                                     getenv("CLBOOK_DEVICE"));
    if (index < 0)
        throw cl::Error(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs");
    return cl::Device(all[index], true);
}

struct Session {
    cl::Device device = chosen_device();
    cl::Context context{device};
    cl::CommandQueue queue{context, device};
};

inline cl::Program build(const Session &session, const char *options)
{
    char *text = host_read_file("kernels/cpp-bindings/max.cl", nullptr);
    std::string source(text);
    free(text);
    cl::Program program(session.context, source);
    program.build(options);
    return program;
}

#endif
