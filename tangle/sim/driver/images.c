/* Images and samplers. */
#include "driver.h"

static bool is_image(cl_mem memory)
{
    return is_a(memory, KIND_MEMORY) && memory->type != CL_MEM_OBJECT_BUFFER;
}

static bool has_rows(cl_mem_object_type type)
{
    return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

static bool has_layers(cl_mem_object_type type)
{
    return type == CL_MEM_OBJECT_IMAGE2D_ARRAY || type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
}

static cl_int describe(SimImage *image, const cl_image_format *format, const cl_image_desc *shape)
{
    if (!format)
        return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
    cl_mem_object_type type = shape ? shape->image_type : 0;
    if (type < CL_MEM_OBJECT_IMAGE2D || type > CL_MEM_OBJECT_IMAGE1D_BUFFER ||
        (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) != is_a(shape->buffer, KIND_MEMORY))
        return CL_INVALID_IMAGE_DESCRIPTOR;
    *image = (SimImage){type,
                        format->image_channel_order,
                        format->image_channel_data_type,
                        shape->image_width,
                        has_rows(type) ? shape->image_height : 1,
                        type == CL_MEM_OBJECT_IMAGE3D ? shape->image_depth : 1,
                        has_layers(type) ? shape->image_array_size : 1,
                        .pixel_bytes = sim_pixel_bytes(format->image_channel_order,
                                                       format->image_channel_data_type)};
    if (!image->pixel_bytes)
        return CL_IMAGE_FORMAT_NOT_SUPPORTED;
    size_t widest = shape->buffer ? shape->buffer->size / image->pixel_bytes : MAX_IMAGE_SIDE;
    if (image->width - 1 >= widest || image->height - 1 >= MAX_IMAGE_SIDE ||
        image->depth * image->layers - 1 >= MAX_IMAGE_DEPTH)
        return CL_INVALID_IMAGE_SIZE;
    size_t row = image->width * image->pixel_bytes;
    image->row_pitch = shape->image_row_pitch ? shape->image_row_pitch : row;
    size_t slice = image->row_pitch * image->height;
    image->slice_pitch = shape->image_slice_pitch && image->depth * image->layers > 1
                             ? shape->image_slice_pitch
                             : slice;
    if (image->row_pitch < row || image->slice_pitch < slice)
        return CL_INVALID_IMAGE_DESCRIPTOR;
    bool fits =
        (double)image->row_pitch * (double)image->height <= MAX_BUFFER_BYTES &&
        (double)image->slice_pitch * (double)(image->depth * image->layers) <= MAX_BUFFER_BYTES;
    return fits ? CL_SUCCESS : CL_INVALID_IMAGE_SIZE;
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *shape, void *host, cl_int *status)
{
    LOCKED;
    SimImage image;
    cl_int error = describe(&image, format, shape);
    if (error)
        return created(NULL, error, status);
    size_t size = (image.depth * image.layers - 1) * image.slice_pitch +
                  (image.height - 1) * image.row_pitch + image.width * image.pixel_bytes;
    cl_mem memory = memory_new(context, flags, size, host, shape->buffer, status);
    if (!memory)
        return NULL;
    memory->type = image.type;
    memory->image = image;
    if (flags & CL_MEM_COPY_HOST_PTR)
        memcpy(memory->own.bytes, host, size);
    return memory;
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t row, void *host, cl_int *status)
{
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = row};
    return clCreateImage(context, flags, format, &shape, host, status);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t depth, size_t row, size_t slice,
                       void *host, cl_int *status)
{
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE3D,     width, height, depth, .image_row_pitch = row,
                           .image_slice_pitch = slice};
    return clCreateImage(context, flags, format, &shape, host, status);
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint room, cl_image_format *formats, cl_uint *count_out)
{
    (void)flags;
    if (!is_a(context, KIND_CONTEXT))
        return CL_INVALID_CONTEXT;
    if (type < CL_MEM_OBJECT_IMAGE2D || type > CL_MEM_OBJECT_IMAGE1D_BUFFER || (formats && !room))
        return CL_INVALID_VALUE;
    cl_uint count = 0;
    for (cl_channel_order order = CL_R; order <= CL_LUMINANCE; order++)
        for (cl_channel_type data = CL_SNORM_INT8; data <= CL_FLOAT; data++)
            if (sim_pixel_bytes(order, data) && count++ < room && formats)
                formats[count - 1] = (cl_image_format){order, data};
    if (count_out)
        *count_out = count;
    return CL_SUCCESS;
}

cl_int clGetImageInfo(cl_mem memory, cl_image_info what, QUESTION)
{
    if (!is_image(memory))
        return CL_INVALID_MEM_OBJECT;
    const SimImage *image = &memory->image;
    bool is_solid = image->type == CL_MEM_OBJECT_IMAGE3D;
    switch (what) {
    case CL_IMAGE_FORMAT:
        return ANSWER(cl_uint, image->order, image->data_type);
    case CL_IMAGE_ELEMENT_SIZE:
        return ANSWER(size_t, image->pixel_bytes);
    case CL_IMAGE_ROW_PITCH:
        return ANSWER(size_t, image->row_pitch);
    case CL_IMAGE_SLICE_PITCH:
        return ANSWER(size_t, is_solid || has_layers(image->type) ? image->slice_pitch : 0);
    case CL_IMAGE_WIDTH:
        return ANSWER(size_t, image->width);
    case CL_IMAGE_HEIGHT:
        return ANSWER(size_t, has_rows(image->type) ? image->height : 0);
    case CL_IMAGE_DEPTH:
        return ANSWER(size_t, is_solid ? image->depth : 0);
    case CL_IMAGE_ARRAY_SIZE:
        return ANSWER(size_t, has_layers(image->type) ? image->layers : 0);
    case CL_IMAGE_BUFFER:
        return ANSWER(cl_mem, memory->parent);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES:
        return ANSWER(cl_uint, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

/* ---- Transfers ---- */

/* Also sets the transfer's region. A row of a 1D array is one of its layers. */
static Side in_image(Transfer *transfer, cl_mem memory, const size_t *origin, const size_t *region)
{
    if (!is_image(memory) || !origin || !region) {
        transfer->error = is_image(memory) ? CL_INVALID_VALUE : CL_INVALID_MEM_OBJECT;
        return (Side){0};
    }
    const SimImage *image = &memory->image;
    bool rows_are_layers = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    size_t sizes[] = {image->width, rows_are_layers ? image->layers : image->height,
                      rows_are_layers ? 1 : image->depth * image->layers};
    for (int d = 0; d < 3; d++) {
        transfer->region[d] = region[d] * (d == 0 ? image->pixel_bytes : 1);
        if (origin[d] > sizes[d] || region[d] > sizes[d] - origin[d])
            transfer->error = CL_INVALID_VALUE;
    }
    size_t row = rows_are_layers ? image->slice_pitch : image->row_pitch;
    return (Side){memory, NULL,
                  origin[0] * image->pixel_bytes + origin[1] * row + origin[2] * image->slice_pitch,
                  row, image->slice_pitch};
}

static Side beside(const Transfer *transfer, const Side *image, Side side, size_t row, size_t slice)
{
    if (image->memory && image->memory->type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice)
        row = slice;
    side.row_pitch = row ? row : transfer->region[0];
    side.slice_pitch = slice ? slice : side.row_pitch * transfer->region[1];
    return side;
}

static Side packed_in(Transfer *transfer, const Side *image, cl_mem buffer, size_t offset)
{
    if (is_a(buffer, KIND_MEMORY) && !is_image(buffer))
        return beside(transfer, image, (Side){.memory = buffer, .offset = offset}, 0, 0);
    transfer->error = CL_INVALID_MEM_OBJECT;
    return (Side){0};
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocks,
                          const size_t *origin, const size_t *region, size_t row, size_t slice,
                          void *host, WAITS)
{
    Transfer transfer = {0};
    transfer.from = in_image(&transfer, image, origin, region);
    transfer.to = beside(&transfer, &transfer.from, (Side){.host = host}, row, slice);
    return transfer_enqueue(queue, CL_COMMAND_READ_IMAGE, transfer, blocks, PASS_WAITS);
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocks,
                           const size_t *origin, const size_t *region, size_t row, size_t slice,
                           const void *host, WAITS)
{
    Transfer transfer = {0};
    transfer.to = in_image(&transfer, image, origin, region);
    transfer.from = beside(&transfer, &transfer.to, (Side){.host = (void *)host}, row, slice);
    return transfer_enqueue(queue, CL_COMMAND_WRITE_IMAGE, transfer, blocks, PASS_WAITS);
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin,
                          const size_t *to_origin, const size_t *region, WAITS)
{
    Transfer transfer = {0};
    transfer.from = in_image(&transfer, from, from_origin, region);
    transfer.to = in_image(&transfer, to, to_origin, region);
    if (!transfer.error &&
        (from->image.order != to->image.order || from->image.data_type != to->image.data_type))
        transfer.error = CL_IMAGE_FORMAT_MISMATCH;
    return transfer_enqueue(queue, CL_COMMAND_COPY_IMAGE, transfer, false, PASS_WAITS);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                  const size_t *origin, const size_t *region, size_t offset, WAITS)
{
    Transfer transfer = {0};
    transfer.from = in_image(&transfer, image, origin, region);
    transfer.to = packed_in(&transfer, &transfer.from, buffer, offset);
    return transfer_enqueue(queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, transfer, false, PASS_WAITS);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                  size_t offset, const size_t *origin, const size_t *region, WAITS)
{
    Transfer transfer = {0};
    transfer.to = in_image(&transfer, image, origin, region);
    transfer.from = packed_in(&transfer, &transfer.to, buffer, offset);
    return transfer_enqueue(queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, transfer, false, PASS_WAITS);
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *color,
                          const size_t *origin, const size_t *region, WAITS)
{
    Transfer transfer = {0};
    transfer.to = in_image(&transfer, image, origin, region);
    if (color && transfer.to.memory) {
        SimValue channels[4];
        for (int i = 0; i < 4; i++)
            channels[i] =
                sim_value_of_bits(((const cl_uint *)color)[i], sim_color_type(&image->image));
        sim_pixel_write(&image->image, transfer.pattern, channels);
        transfer.pattern_size = image->image.pixel_bytes;
    }
    return transfer_enqueue(queue, CL_COMMAND_FILL_IMAGE, transfer, false, PASS_WAITS);
}

void *clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags,
                        const size_t *origin, const size_t *region, size_t *row, size_t *slice,
                        WAITS, cl_int *status)
{
    Transfer transfer = {0};
    transfer.to = in_image(&transfer, image, origin, region);
    if (!transfer.error)
        transfer.error = row ? clGetImageInfo(image, CL_IMAGE_ROW_PITCH, sizeof *row, row, NULL)
                             : CL_INVALID_VALUE;
    clGetImageInfo(image, CL_IMAGE_SLICE_PITCH, sizeof *slice, slice, NULL);
    return transfer_map(queue, CL_COMMAND_MAP_IMAGE, transfer, flags, blocks, PASS_WAITS, status);
}

/* ---- Samplers ---- */

cl_sampler clCreateSampler(cl_context context, cl_bool is_normalized, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int *status)
{
    LOCKED;
    if (!is_a(context, KIND_CONTEXT))
        return created(NULL, CL_INVALID_CONTEXT, status);
    if (addressing < CL_ADDRESS_NONE || addressing > CL_ADDRESS_MIRRORED_REPEAT ||
        (filter != CL_FILTER_NEAREST && filter != CL_FILTER_LINEAR))
        return created(NULL, CL_INVALID_VALUE, status);
    cl_sampler sampler = handle_new(sizeof *sampler, KIND_SAMPLER, context, NULL);
    sampler->is_normalized = is_normalized;
    sampler->addressing = addressing;
    sampler->filter = filter;
    return created(sampler, CL_SUCCESS, status);
}

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info what, QUESTION)
{
    LOCKED;
    if (!is_a(sampler, KIND_SAMPLER))
        return CL_INVALID_SAMPLER;
    switch (what) {
    case CL_SAMPLER_REFERENCE_COUNT:
        return ANSWER(cl_uint, sampler->handle.references);
    case CL_SAMPLER_CONTEXT:
        return ANSWER(cl_context, sampler->handle.context);
    case CL_SAMPLER_NORMALIZED_COORDS:
        return ANSWER(cl_bool, sampler->is_normalized);
    case CL_SAMPLER_ADDRESSING_MODE:
        return ANSWER(cl_addressing_mode, sampler->addressing);
    case CL_SAMPLER_FILTER_MODE:
        return ANSWER(cl_filter_mode, sampler->filter);
    default:
        return CL_INVALID_VALUE;
    }
}
