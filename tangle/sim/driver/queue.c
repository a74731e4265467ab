/* Queues, commands and events. The simulator has no clock: every command takes no time at all. */
#include "driver.h"

static cl_event pending, *pending_end = &pending;

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *status)
{
    LOCKED;
    if (!is_a(context, KIND_CONTEXT))
        return created(NULL, CL_INVALID_CONTEXT, status);
    if (device != &the_device)
        return created(NULL, CL_INVALID_DEVICE, status);
    if (properties &
        ~(cl_bitfield)(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE))
        return created(NULL, CL_INVALID_VALUE, status);
    cl_command_queue queue = handle_new(sizeof *queue, KIND_QUEUE, context, NULL);
    queue->properties = properties;
    return created(queue, CL_SUCCESS, status);
}

/* This is from OpenCL 2.0, but many programs call it without asking for the version. */
cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *list, cl_int *status)
{
    cl_command_queue_properties properties = 0;
    for (; list && *list; list += 2)
        properties |= *list == CL_QUEUE_PROPERTIES ? list[1] : ~(cl_bitfield)0;
    return clCreateCommandQueue(context, device, properties, status);
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info what, QUESTION)
{
    LOCKED;
    if (!is_a(queue, KIND_QUEUE))
        return CL_INVALID_COMMAND_QUEUE;
    switch (what) {
    case CL_QUEUE_CONTEXT:
        return ANSWER(cl_context, queue->handle.context);
    case CL_QUEUE_DEVICE:
        return ANSWER(cl_device_id, &the_device);
    case CL_QUEUE_REFERENCE_COUNT:
        return ANSWER(cl_uint, queue->handle.references);
    case CL_QUEUE_PROPERTIES:
        return ANSWER(cl_command_queue_properties, queue->properties);
    default:
        return CL_INVALID_VALUE;
    }
}

/* ---- Running commands ---- */

static void let_go(cl_event event)
{
    for (uint32_t i = 0; i < event->held.count; i++)
        handle_release(event->held.items[i]);
    event->held.count = 0;
}

static void destroy_event(void *event)
{
    let_go(event);
    handle_release(((cl_event)event)->queue);
}

static void call_back(cl_event event)
{
    for (uint32_t i = 0; i < event->callbacks.count; i++) {
        EventCallback callback = event->callbacks.items[i];
        if (callback.call && event->status <= callback.on) {
            event->callbacks.items[i].call = NULL;
            callback.call(event, event->status < 0 ? event->status : callback.on, callback.data);
        }
    }
}

/* CL_COMPLETE if it can run, a negative status if it never can, and otherwise CL_QUEUED. */
static cl_int readiness(cl_event command)
{
    bool is_in_order = !(command->queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    for (cl_event earlier = pending; earlier != command; earlier = earlier->next)
        if (earlier->queue == command->queue &&
            (is_in_order || earlier->is_barrier || command->waits_for_all))
            return CL_QUEUED;
    cl_int status = CL_COMPLETE;
    for (uint32_t i = 0; i < command->held.count; i++) {
        const struct _cl_event *other = (cl_event)command->held.items[i];
        if (is_a(other, KIND_EVENT) && other->status < 0)
            return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
        if (is_a(other, KIND_EVENT) && other->status != CL_COMPLETE)
            status = CL_QUEUED;
    }
    return status;
}

static void advance(void)
{
    static cl_ulong order;
    for (cl_event *link = &pending; *link;) {
        cl_event command = *link;
        cl_int status = readiness(command);
        if (status == CL_QUEUED) {
            link = &command->next;
            continue;
        }
        if (!(*link = command->next))
            pending_end = link;
        if (status == CL_COMPLETE && command->run && (status = command->run(command->work)) < 0)
            command->queue->failure = status;
        command->status = status;
        command->order = ++order;
        let_go(command);
        call_back(command);
        handle_release(command);
        link = &pending;
    }
    driver_wake();
}

static cl_int wait_for(cl_event event)
{
    while (event->status > CL_COMPLETE && driver_wait())
        continue;
    return event->status == CL_COMPLETE ? CL_SUCCESS : CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
}

cl_event command_new(cl_command_queue queue, cl_command_type type, cl_int (*run)(void *),
                     size_t work_size)
{
    queue = is_a(queue, KIND_QUEUE) ? queue : NULL;
    cl_event command = handle_new(sizeof *command, KIND_EVENT, queue ? queue->handle.context : NULL,
                                  destroy_event);
    command->queue = handle_retain(queue);
    command->type = type;
    command->status = CL_QUEUED;
    command->run = run;
    command->work = work_size ? arena_alloc(&command->handle.arena, work_size) : NULL;
    return command;
}

void command_hold(cl_event command, void *object)
{
    if (object)
        PUSH(&command->handle.arena, command->held, handle_retain(object));
}

static cl_int check_command(cl_event command, cl_int error, cl_uint wait_count,
                            const cl_event *waits)
{
    if (!command->queue || error)
        return command->queue ? error : CL_INVALID_COMMAND_QUEUE;
    for (cl_uint i = 0; waits && i < wait_count; i++) {
        if (!is_a(waits[i], KIND_EVENT))
            return CL_INVALID_EVENT_WAIT_LIST;
        command_hold(command, waits[i]);
    }
    for (uint32_t i = 0; i < command->held.count; i++)
        if (command->held.items[i]->context != command->handle.context)
            return CL_INVALID_CONTEXT;
    return !wait_count != !waits ? CL_INVALID_EVENT_WAIT_LIST : CL_SUCCESS;
}

cl_int command_submit(cl_event command, cl_int error, bool blocks, WAITS)
{
    if (!(error = check_command(command, error, wait_count, waits))) {
        *pending_end = handle_retain(command);
        pending_end = &command->next;
        if (event_out)
            *event_out = handle_retain(command);
        advance();
        if (blocks && !(error = wait_for(command))) {
            error = command->queue->failure;
            command->queue->failure = CL_SUCCESS;
        }
    }
    handle_release(command);
    return error;
}

static cl_int mark(cl_command_queue queue, cl_command_type type, bool blocks, WAITS)
{
    LOCKED;
    cl_event command = command_new(queue, type, NULL, 0);
    command->is_barrier = type == CL_COMMAND_BARRIER;
    command->waits_for_all = wait_count == 0;
    return command_submit(command, CL_SUCCESS, blocks, PASS_WAITS);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, WAITS)
{
    return mark(queue, CL_COMMAND_MARKER, false, PASS_WAITS);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, WAITS)
{
    return mark(queue, CL_COMMAND_BARRIER, false, PASS_WAITS);
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event_out)
{
    return event_out ? mark(queue, CL_COMMAND_MARKER, false, 0, NULL, event_out) : CL_INVALID_VALUE;
}

cl_int clEnqueueBarrier(cl_command_queue queue)
{
    return mark(queue, CL_COMMAND_BARRIER, false, 0, NULL, NULL);
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *events)
{
    return count ? mark(queue, CL_COMMAND_BARRIER, false, count, events, NULL) : CL_INVALID_VALUE;
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                  cl_mem_migration_flags flags, WAITS)
{
    (void)flags;
    return count && objects ? mark(queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, false, PASS_WAITS)
                            : CL_INVALID_VALUE;
}

cl_int clFinish(cl_command_queue queue)
{
    return mark(queue, CL_COMMAND_MARKER, true, 0, NULL, NULL);
}

cl_int clFlush(cl_command_queue queue)
{
    return is_a(queue, KIND_QUEUE) ? CL_SUCCESS : CL_INVALID_COMMAND_QUEUE;
}

/* ---- Events ---- */

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    LOCKED;
    cl_int error = count && events ? CL_SUCCESS : CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count && !error; i++)
        error = is_a(events[i], KIND_EVENT) ? wait_for(events[i]) : CL_INVALID_EVENT;
    return error;
}

cl_event clCreateUserEvent(cl_context context, cl_int *status)
{
    LOCKED;
    if (!is_a(context, KIND_CONTEXT))
        return created(NULL, CL_INVALID_CONTEXT, status);
    cl_event event = handle_new(sizeof *event, KIND_EVENT, context, NULL);
    event->type = CL_COMMAND_USER;
    event->status = CL_SUBMITTED;
    return created(event, CL_SUCCESS, status);
}

cl_int clSetUserEventStatus(cl_event event, cl_int status)
{
    LOCKED;
    if (!is_a(event, KIND_EVENT) || event->queue)
        return CL_INVALID_EVENT;
    if (status > CL_COMPLETE || event->status != CL_SUBMITTED)
        return status > CL_COMPLETE ? CL_INVALID_VALUE : CL_INVALID_OPERATION;
    event->status = status;
    call_back(handle_retain(event));
    handle_release(event);
    advance();
    return CL_SUCCESS;
}

cl_int clSetEventCallback(cl_event event, cl_int on,
                          void(CL_CALLBACK *call)(cl_event, cl_int, void *), void *data)
{
    LOCKED;
    if (!is_a(event, KIND_EVENT))
        return CL_INVALID_EVENT;
    if (!call || on < CL_COMPLETE || on > CL_SUBMITTED)
        return CL_INVALID_VALUE;
    PUSH(&event->handle.arena, event->callbacks, (EventCallback){call, data, on});
    call_back(handle_retain(event));
    handle_release(event);
    return CL_SUCCESS;
}

cl_int clGetEventInfo(cl_event event, cl_event_info what, QUESTION)
{
    LOCKED;
    if (!is_a(event, KIND_EVENT))
        return CL_INVALID_EVENT;
    switch (what) {
    case CL_EVENT_COMMAND_QUEUE:
        return ANSWER(cl_command_queue, event->queue);
    case CL_EVENT_CONTEXT:
        return ANSWER(cl_context, event->handle.context);
    case CL_EVENT_COMMAND_TYPE:
        return ANSWER(cl_command_type, event->type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
        return ANSWER(cl_int, event->status);
    case CL_EVENT_REFERENCE_COUNT:
        return ANSWER(cl_uint, event->handle.references);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info what, QUESTION)
{
    LOCKED;
    if (!is_a(event, KIND_EVENT))
        return CL_INVALID_EVENT;
    if (!event->queue || !(event->queue->properties & CL_QUEUE_PROFILING_ENABLE) ||
        event->status != CL_COMPLETE)
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    bool is_known = what >= CL_PROFILING_COMMAND_QUEUED && what <= CL_PROFILING_COMMAND_END;
    return is_known ? ANSWER(cl_ulong, event->order) : CL_INVALID_VALUE;
}
