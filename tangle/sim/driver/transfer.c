/* Reads, writes, copies, fills and maps. Each is a box of rows, and carries along which bytes are
 * unset. */
#include "driver.h"

static size_t offset_of_row(const Side *side, size_t row, size_t slice)
{
    return (side->memory ? side->memory->offset : 0) + side->offset + row * side->row_pitch +
           slice * side->slice_pitch;
}

static uint8_t *bytes_of(const Side *side)
{
    return side->memory ? side->memory->storage->bytes : side->host;
}

/* With nothing to copy from, the rows are mapped for writing, and count as set. */
static cl_int transfer_run(void *work)
{
    const Transfer *transfer = work;
    const Side *to = &transfer->to, *from = &transfer->from;
    size_t width = transfer->region[0];
    for (size_t slice = 0; slice < transfer->region[2]; slice++) {
        for (size_t row = 0; row < transfer->region[1]; row++) {
            size_t at = offset_of_row(to, row, slice), source = offset_of_row(from, row, slice);
            if (bytes_of(from))
                memmove(bytes_of(to) + at, bytes_of(from) + source, width);
            for (size_t i = 0; transfer->pattern_size && i < width; i += transfer->pattern_size)
                memcpy(bytes_of(to) + at + i, transfer->pattern, transfer->pattern_size);
            if (to->memory && from->memory)
                memmove(to->memory->storage->unset + at, from->memory->storage->unset + source,
                        width);
            else if (to->memory)
                memset(to->memory->storage->unset + at, 0, width);
        }
    }
    return CL_COMPLETE;
}

static double end_of(const Side *side, const size_t *region)
{
    return (double)side->offset + (double)region[0] +
           (double)(region[1] - 1) * (double)side->row_pitch +
           (double)(region[2] - 1) * (double)side->slice_pitch;
}

static bool overlaps(const Transfer *transfer)
{
    const Side *to = &transfer->to, *from = &transfer->from;
    if (!to->memory || !from->memory || to->memory->storage != from->memory->storage)
        return false;
    /* Both sides' rows come in order of address, so they can be merged. */
    size_t rows = transfer->region[1], count = rows * transfer->region[2];
    for (size_t i = 0, j = 0; i < count && j < count;) {
        size_t a = offset_of_row(to, i % rows, i / rows),
               b = offset_of_row(from, j % rows, j / rows);
        if ((a < b ? b - a : a - b) < transfer->region[0])
            return true;
        ++*(a < b ? &i : &j);
    }
    return false;
}

static cl_int check(const Transfer *transfer, cl_mem_flags forbidden)
{
    const size_t *region = transfer->region;
    if (transfer->error || !region[0] || !region[1] || !region[2])
        return transfer->error ? transfer->error : CL_INVALID_VALUE;
    const Side *sides[] = {&transfer->to, &transfer->from};
    for (size_t i = 0; i < 2; i++) {
        cl_mem memory = sides[i]->memory;
        if (memory && end_of(sides[i], region) > (double)memory->size)
            return CL_INVALID_VALUE;
        if (memory && forbidden && memory->flags & (forbidden | CL_MEM_HOST_NO_ACCESS))
            return CL_INVALID_OPERATION;
    }
    return overlaps(transfer) ? CL_MEM_COPY_OVERLAP : CL_SUCCESS;
}

static cl_int submit(cl_command_queue queue, cl_command_type type, const Transfer *transfer,
                     cl_mem_flags forbidden, bool blocks, WAITS)
{
    bool writes = transfer->to.memory || transfer->to.host;
    cl_event command = command_new(queue, type, writes ? transfer_run : NULL, sizeof *transfer);
    *(Transfer *)command->work = *transfer;
    command_hold(command, transfer->to.memory);
    command_hold(command, transfer->from.memory);
    return command_submit(command, check(transfer, forbidden), blocks, PASS_WAITS);
}

cl_int transfer_enqueue(cl_command_queue queue, cl_command_type type, Transfer transfer,
                        bool blocks, WAITS)
{
    LOCKED;
    if (!transfer.error &&
        (!bytes_of(&transfer.to) || !(bytes_of(&transfer.from) || transfer.pattern_size)))
        transfer.error = CL_INVALID_VALUE;
    cl_mem_flags forbidden = transfer.to.host     ? CL_MEM_HOST_WRITE_ONLY
                             : transfer.from.host ? CL_MEM_HOST_READ_ONLY
                                                  : 0;
    return submit(queue, type, &transfer, forbidden, blocks, PASS_WAITS);
}

void *transfer_map(cl_command_queue queue, cl_command_type type, Transfer transfer,
                   cl_map_flags flags, bool blocks, WAITS, cl_int *status)
{
    LOCKED;
    Side side = transfer.to;
    bool writes = flags != CL_MAP_READ;
    if (!writes) {
        transfer.from = side;
        transfer.to = (Side){0};
    }
    cl_mem_flags forbidden =
        (writes ? CL_MEM_HOST_READ_ONLY : 0) | (flags & CL_MAP_READ ? CL_MEM_HOST_WRITE_ONLY : 0);
    cl_int error = submit(queue, type, &transfer, forbidden, blocks, PASS_WAITS);
    if (error || !side.memory)
        return created(NULL, error, status);
    side.memory->maps++;
    return created(bytes_of(&side) + offset_of_row(&side, 0, 0), CL_SUCCESS, status);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void *mapped, WAITS)
{
    LOCKED;
    cl_int error =
        !is_a(memory, KIND_MEMORY) ? CL_INVALID_MEM_OBJECT
        : !memory->maps || (uintptr_t)mapped - (uintptr_t)memory->storage->bytes - memory->offset >=
                               memory->size
            ? CL_INVALID_VALUE
            : CL_SUCCESS;
    if (!error)
        memory->maps--;
    return command_submit(command_new(queue, CL_COMMAND_UNMAP_MEM_OBJECT, NULL, 0), error, false,
                          PASS_WAITS);
}

/* ---- Buffers ---- */

static Side in_buffer(Transfer *transfer, cl_mem buffer, size_t offset)
{
    if (is_a(buffer, KIND_MEMORY) && buffer->type == CL_MEM_OBJECT_BUFFER)
        return (Side){.memory = buffer, .offset = offset};
    transfer->error = CL_INVALID_MEM_OBJECT;
    return (Side){0};
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, void *host, WAITS)
{
    Transfer transfer = {.to.host = host, .region = {size, 1, 1}};
    transfer.from = in_buffer(&transfer, buffer, offset);
    return transfer_enqueue(queue, CL_COMMAND_READ_BUFFER, transfer, blocks, PASS_WAITS);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t size, const void *host, WAITS)
{
    Transfer transfer = {.from.host = (void *)host, .region = {size, 1, 1}};
    transfer.to = in_buffer(&transfer, buffer, offset);
    return transfer_enqueue(queue, CL_COMMAND_WRITE_BUFFER, transfer, blocks, PASS_WAITS);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t size, WAITS)
{
    Transfer transfer = {.region = {size, 1, 1}};
    transfer.from = in_buffer(&transfer, from, from_offset);
    transfer.to = in_buffer(&transfer, to, to_offset);
    return transfer_enqueue(queue, CL_COMMAND_COPY_BUFFER, transfer, false, PASS_WAITS);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, WAITS)
{
    Transfer transfer = {.region = {size, 1, 1}};
    if (pattern && pattern_size - 1 < sizeof transfer.pattern &&
        !((pattern_size | offset | size) & (pattern_size - 1)))
        memcpy(transfer.pattern, pattern, transfer.pattern_size = pattern_size);
    transfer.to = in_buffer(&transfer, buffer, offset);
    return transfer_enqueue(queue, CL_COMMAND_FILL_BUFFER, transfer, false, PASS_WAITS);
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                         size_t offset, size_t size, WAITS, cl_int *status)
{
    Transfer transfer = {.region = {size, 1, 1}};
    transfer.to = in_buffer(&transfer, buffer, offset);
    return transfer_map(queue, CL_COMMAND_MAP_BUFFER, transfer, flags, blocks, PASS_WAITS, status);
}

/* ---- Rectangles ---- */

static Transfer over(const size_t *region)
{
    return region ? (Transfer){.region = {region[0], region[1], region[2]}} : (Transfer){0};
}

static Side boxed(Transfer *transfer, Side side, const size_t *origin, size_t row_pitch,
                  size_t slice_pitch)
{
    side.row_pitch = row_pitch ? row_pitch : transfer->region[0];
    side.slice_pitch = slice_pitch ? slice_pitch : side.row_pitch * transfer->region[1];
    if (origin && side.row_pitch >= transfer->region[0] &&
        side.slice_pitch >= side.row_pitch * transfer->region[1])
        side.offset = origin[0] + origin[1] * side.row_pitch + origin[2] * side.slice_pitch;
    else
        transfer->error = CL_INVALID_VALUE;
    return side;
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                               const size_t *origin, const size_t *host_origin,
                               const size_t *region, size_t row, size_t slice, size_t host_row,
                               size_t host_slice, void *host, WAITS)
{
    Transfer transfer = over(region);
    transfer.from = boxed(&transfer, in_buffer(&transfer, buffer, 0), origin, row, slice);
    transfer.to = boxed(&transfer, (Side){.host = host}, host_origin, host_row, host_slice);
    return transfer_enqueue(queue, CL_COMMAND_READ_BUFFER_RECT, transfer, blocks, PASS_WAITS);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                const size_t *origin, const size_t *host_origin,
                                const size_t *region, size_t row, size_t slice, size_t host_row,
                                size_t host_slice, const void *host, WAITS)
{
    Transfer transfer = over(region);
    transfer.to = boxed(&transfer, in_buffer(&transfer, buffer, 0), origin, row, slice);
    transfer.from =
        boxed(&transfer, (Side){.host = (void *)host}, host_origin, host_row, host_slice);
    return transfer_enqueue(queue, CL_COMMAND_WRITE_BUFFER_RECT, transfer, blocks, PASS_WAITS);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to,
                               const size_t *from_origin, const size_t *to_origin,
                               const size_t *region, size_t from_row, size_t from_slice,
                               size_t to_row, size_t to_slice, WAITS)
{
    Transfer transfer = over(region);
    transfer.from =
        boxed(&transfer, in_buffer(&transfer, from, 0), from_origin, from_row, from_slice);
    transfer.to = boxed(&transfer, in_buffer(&transfer, to, 0), to_origin, to_row, to_slice);
    return transfer_enqueue(queue, CL_COMMAND_COPY_BUFFER_RECT, transfer, false, PASS_WAITS);
}
