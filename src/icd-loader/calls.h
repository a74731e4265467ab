// Tangled from the chapter "icd-loader"; edit it there.
MAKE(cl_kernel, clCreateKernel, held[KERNELS]++, cl_program, TEXT)
CALL(clRetainKernel, held[KERNELS]++, cl_kernel)
CALL(clReleaseKernel, held[KERNELS]--, cl_kernel)
CALL(clSetKernelArg, NOTHING, cl_kernel, cl_uint, size_t, IN)
CALL(clGetPlatformIDs, NOTHING, cl_uint, cl_platform_id *, cl_uint *)
CALL(clGetPlatformInfo, NOTHING, cl_platform_id, INFO)
CALL(clGetDeviceIDs, NOTHING, cl_platform_id, cl_device_type, cl_uint,
     cl_device_id *, cl_uint *)
CALL(clGetDeviceInfo, NOTHING, cl_device_id, INFO)

MAKE(cl_context, clCreateContext, held[CONTEXTS]++,
     const cl_context_properties *, DEVICES, OnError, void *)
MAKE(cl_context, clCreateContextFromType, held[CONTEXTS]++,
     const cl_context_properties *, cl_device_type, OnError, void *)
COUNTED(clRetainContext, clReleaseContext, CONTEXTS, cl_context)

MAKE(QUEUE, clCreateCommandQueue, held[QUEUES]++, cl_context,
     cl_device_id, cl_command_queue_properties)
MAKE(QUEUE, clCreateCommandQueueWithProperties, held[QUEUES]++,
     cl_context, cl_device_id, const cl_queue_properties *)
COUNTED(clRetainCommandQueue, clReleaseCommandQueue, QUEUES, QUEUE)
CALL(clFlush, NOTHING, QUEUE)
CALL(clFinish, NOTHING, QUEUE)

MAKE(cl_mem, clCreateBuffer, held[MEMORY]++, cl_context, cl_mem_flags,
     size_t, void *)
MAKE(cl_mem, clCreateBufferWithProperties, held[MEMORY]++, cl_context,
     const cl_ulong *, cl_mem_flags, size_t, void *)
MAKE(cl_mem, clCreateSubBuffer, held[MEMORY]++, cl_mem, cl_mem_flags,
     cl_buffer_create_type, IN)
MAKE(cl_mem, clCreateImage, held[MEMORY]++, cl_context, cl_mem_flags,
     IMAGE, void *)
MAKE(cl_mem, clCreateImageWithProperties, held[MEMORY]++, cl_context,
     const cl_ulong *, cl_mem_flags, IMAGE, void *)
MAKE(cl_mem, clCreatePipe, held[MEMORY]++, cl_context, cl_mem_flags,
     cl_uint, cl_uint, const cl_pipe_properties *)
COUNTED(clRetainMemObject, clReleaseMemObject, MEMORY, cl_mem)
BY_HAND(clSVMAlloc)
BY_HAND(clSVMFree)

MAKE(cl_sampler, clCreateSampler, held[SAMPLERS]++, cl_context, cl_bool,
     cl_addressing_mode, cl_filter_mode)
MAKE(cl_sampler, clCreateSamplerWithProperties, held[SAMPLERS]++,
     cl_context, const cl_sampler_properties *)
COUNTED(clRetainSampler, clReleaseSampler, SAMPLERS, cl_sampler)

MAKE(cl_program, clCreateProgramWithSource, held[PROGRAMS]++,
     cl_context, cl_uint, TEXT *, SIZES)
MAKE(cl_program, clCreateProgramWithBinary, held[PROGRAMS]++,
     cl_context, DEVICES, SIZES, const unsigned char **, cl_int *)
MAKE(cl_program, clCreateProgramWithIL, held[PROGRAMS]++, cl_context,
     IN, size_t)
MAKE(cl_program, clCreateProgramWithBuiltInKernels, held[PROGRAMS]++,
     cl_context, DEVICES, TEXT)
MAKE(cl_program, clLinkProgram, held[PROGRAMS]++, cl_context, DEVICES,
     TEXT, cl_uint, const cl_program *, OnBuild, void *)
COUNTED(clRetainProgram, clReleaseProgram, PROGRAMS, cl_program)
CALL(clBuildProgram, NOTHING, cl_program, DEVICES, TEXT, OnBuild,
     void *)
CALL(clGetProgramInfo, NOTHING, cl_program, INFO)
CALL(clGetProgramBuildInfo, NOTHING, cl_program, cl_device_id, INFO)

MAKE(cl_kernel, clCloneKernel, held[KERNELS]++, cl_kernel)
CALL(clCreateKernelsInProgram,
     held[KERNELS] += (a2 != NULL) * (a1 ? *a1 : a3), cl_program,
     cl_uint, cl_kernel *, cl_uint *)
CALL(clSetKernelArgSVMPointer, NOTHING, cl_kernel, cl_uint, IN)
CALL(clGetKernelWorkGroupInfo, NOTHING, cl_kernel, cl_device_id, INFO)

MAKE(cl_event, clCreateUserEvent, held[EVENTS]++, cl_context)
COUNTED(clRetainEvent, clReleaseEvent, EVENTS, cl_event)
CALL(clWaitForEvents, NOTHING, cl_uint, const cl_event *)
CALL(clGetEventProfilingInfo, NOTHING, cl_event, INFO)

ENQUEUE(clEnqueueNDRangeKernel, cl_kernel, cl_uint, SIZES, SIZES, SIZES)
ENQUEUE(clEnqueueReadBuffer, cl_mem, cl_bool, size_t, size_t, void *)
ENQUEUE(clEnqueueWriteBuffer, cl_mem, cl_bool, size_t, size_t, IN)
ENQUEUE(clEnqueueCopyBuffer, cl_mem, cl_mem, size_t, size_t, size_t)
ENQUEUE(clEnqueueFillBuffer, cl_mem, IN, size_t, size_t, size_t)
ENQUEUE(clEnqueueReadBufferRect, cl_mem, cl_bool, RECT, void *)
ENQUEUE(clEnqueueWriteBufferRect, cl_mem, cl_bool, RECT, IN)
ENQUEUE(clEnqueueCopyBufferRect, cl_mem, cl_mem, RECT)
ENQUEUE(clEnqueueReadImage, cl_mem, cl_bool, SIZES, SIZES, size_t,
        size_t, void *)
ENQUEUE(clEnqueueWriteImage, cl_mem, cl_bool, SIZES, SIZES, size_t,
        size_t, IN)
ENQUEUE(clEnqueueCopyImage, cl_mem, cl_mem, SIZES, SIZES, SIZES)
ENQUEUE(clEnqueueFillImage, cl_mem, IN, SIZES, SIZES)
ENQUEUE(clEnqueueCopyImageToBuffer, cl_mem, cl_mem, SIZES, SIZES,
        size_t)
ENQUEUE(clEnqueueCopyBufferToImage, cl_mem, cl_mem, size_t, SIZES,
        SIZES)
MAKE(void *, clEnqueueMapBuffer, EVENT, QUEUE, cl_mem, cl_bool,
     cl_map_flags, size_t, size_t, WAITS)
MAKE(void *, clEnqueueMapImage, EVENT, QUEUE, cl_mem, cl_bool,
     cl_map_flags, SIZES, SIZES, size_t *, size_t *, WAITS)
ENQUEUE(clEnqueueUnmapMemObject, cl_mem, void *)
ENQUEUE(clEnqueueMigrateMemObjects, cl_uint, const cl_mem *,
        cl_mem_migration_flags)
ENQUEUE(clEnqueueTask, cl_kernel)
CALL(clEnqueueMarkerWithWaitList, EVENT, QUEUE, WAITS)
CALL(clEnqueueBarrierWithWaitList, EVENT, QUEUE, WAITS)
ENQUEUE(clEnqueueSVMMap, cl_bool, cl_map_flags, void *, size_t)
ENQUEUE(clEnqueueSVMUnmap, void *)
ENQUEUE(clEnqueueSVMMemcpy, cl_bool, void *, IN, size_t)
ENQUEUE(clEnqueueSVMMemFill, void *, IN, size_t, size_t)
CALL(clEnqueueSVMFree, ((void)EVENT, held[SVM] -= a5 ? 0 : a7), QUEUE,
     cl_uint, void **, OnFree, void *, WAITS)
