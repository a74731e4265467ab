/* Pixels and samplers, by the formulas in the specification's chapter on image addressing. */
#include "../operate.h"
#include "../sim.h"
#include "library.h"

#include <math.h>

/* The first cl_channel_order, cl_channel_type and image type of the API, which count up. */
enum {
    FIRST_ORDER = 0x10B0,
    FIRST_TYPE = 0x10D0,
    IMAGE_2D_ARRAY = 0x10F3,
    IMAGE_1D_ARRAY = 0x10F5
};
enum { IMAGE_2D = 0x10F1, IMAGE_3D = 0x10F2 };

/* The channels in memory; i is all four, and l the three colours. */
static const char *const orders[] = {"r", "a", "rg", "ra", NULL, "rgba", "bgra", "argb", "i", "l"};

static const struct {
    SimType stored, color;
    bool is_known, is_normalized;
} types[] = {{SIM_I8, SIM_F32, true, true},        {SIM_I16, SIM_F32, true, true},
             {SIM_U8, SIM_F32, true, true},        {SIM_U16, SIM_F32, true, true},
             [7] = {SIM_I8, SIM_I32, true, false}, {SIM_I16, SIM_I32, true, false},
             {SIM_I32, SIM_I32, true, false},      {SIM_U8, SIM_U32, true, false},
             {SIM_U16, SIM_U32, true, false},      {SIM_U32, SIM_U32, true, false},
             {SIM_U16, SIM_F32, true, false},      {SIM_F32, SIM_F32, true, false}};

size_t sim_pixel_bytes(uint32_t order, uint32_t data_type)
{
    order -= FIRST_ORDER;
    data_type -= FIRST_TYPE;
    if (order >= COUNT(orders) || !orders[order] || data_type >= COUNT(types) ||
        !types[data_type].is_known)
        return 0;
    size_t size = sim_type_size(types[data_type].stored);
    bool is_reordered = strlen(orders[order]) == 4 && *orders[order] != 'r';
    if ((is_reordered && size > 1) ||
        (strchr("il", *orders[order]) && types[data_type].color != SIM_F32))
        return 0;
    return strlen(orders[order]) * size;
}

SimType sim_color_type(const SimImage *image)
{
    return types[image->data_type - FIRST_TYPE].color;
}

static int channel_index(char channel)
{
    return channel == 'g' ? 1 : channel == 'b' ? 2 : channel == 'a' ? 3 : 0;
}

/* With no pixel, this is the border's colour. */
static void pixel_read(const SimImage *image, const uint8_t *pixel, SimValue color[4])
{
    uint32_t format = image->data_type - FIRST_TYPE;
    SimType stored = types[format].stored, type = types[format].color;
    size_t size = sim_type_size(stored);
    memset(color, 0, 4 * sizeof *color);
    color[3] = sim_convert((SimValue){.u = 1}, SIM_U32, type);
    for (const char *channel = orders[image->order - FIRST_ORDER]; *channel; channel++) {
        uint64_t bits = 0;
        if (pixel)
            memcpy(&bits, (pixel += size) - size, size);
        SimValue value = sim_value_of_bits(bits, stored);
        if (types[format].is_normalized)
            value = sim_real(fmax(-1, (double)value.i / (double)sim_largest(stored)), type);
        else if (type == SIM_F32 && stored == SIM_U16)
            value = sim_real(library_half_value((uint16_t)bits), type);
        for (int i = 0; i < (*channel == 'i' ? 4 : *channel == 'l' ? 3 : 1); i++)
            color[channel_index(*channel) + i] = value;
    }
}

void sim_pixel_write(const SimImage *image, uint8_t *pixel, const SimValue color[4])
{
    uint32_t format = image->data_type - FIRST_TYPE;
    SimType stored = types[format].stored, type = types[format].color;
    for (const char *channel = orders[image->order - FIRST_ORDER]; *channel; channel++) {
        SimValue value = color[channel_index(*channel)];
        if (types[format].is_normalized)
            value = sim_float(value.f * (float)sim_largest(stored));
        if (type == SIM_F32 && stored == SIM_U16 && !types[format].is_normalized)
            value.u = library_half_bits(value.f, ROUND_EVEN);
        else
            library_convert(&value, &value,
                            &(SimInstruction){.type = stored, .from = type, .variant = SATURATE});
        memcpy(pixel, &value, sim_type_size(stored));
        pixel += sim_type_size(stored);
    }
}

static int axes_of(const SimImage *image)
{
    return image->type == IMAGE_3D                                    ? 3
           : image->type == IMAGE_2D || image->type == IMAGE_2D_ARRAY ? 2
                                                                      : 1;
}

static bool is_layered(const SimImage *image)
{
    return image->type == IMAGE_2D_ARRAY || image->type == IMAGE_1D_ARRAY;
}

static int64_t limited(double index, size_t size)
{
    return (int64_t)fmin(fmax(index, 0), (double)size - 1);
}

/* The two pixels along one axis, and the weight of the second. -1 is outside the image. */
typedef struct {
    int64_t index[2];
    float weight;
} Axis;

static Axis address(float at, size_t size, uint32_t sampler)
{
    uint32_t mode = sampler & SIM_SAMPLER_ADDRESS_MASK;
    if (mode == SIM_SAMPLER_REPEAT)
        at -= floorf(at);
    if (mode == SIM_SAMPLER_MIRRORED_REPEAT)
        at = fabsf(at - 2 * rintf(at / 2));
    if (sampler & SIM_SAMPLER_NORMALIZED)
        at *= (float)size;
    if (sampler & SIM_SAMPLER_LINEAR)
        at -= 0.5F;
    Axis axis = {.weight = sampler & SIM_SAMPLER_LINEAR ? at - floorf(at) : 0};
    for (int side = 0; side < 2; side++) {
        double index = (double)floorf(at) + side;
        if (mode == SIM_SAMPLER_REPEAT)
            index += index < 0 ? (double)size : index >= (double)size ? -(double)size : 0;
        bool is_inside = index >= 0 && index < (double)size;
        bool may_leave = mode == 0 || mode == SIM_SAMPLER_CLAMP;
        axis.index[side] = is_inside || !may_leave ? limited(index, size) : -1;
    }
    return axis;
}

SimImageStatus sim_image_read(const SimImage *image, const uint8_t *bytes, uint32_t sampler,
                              const SimValue *coordinates, SimType coordinate_type, SimType type,
                              SimValue color[4], SimTexels *touched)
{
    uint32_t mode = sampler & SIM_SAMPLER_ADDRESS_MASK;
    bool is_linear = sampler & SIM_SAMPLER_LINEAR, is_scaled = sampler & SIM_SAMPLER_NORMALIZED;
    if (type != sim_color_type(image))
        return SIM_IMAGE_WRONG_TYPE;
    if ((mode >= SIM_SAMPLER_REPEAT && !is_scaled) || (is_linear && type != SIM_F32) ||
        (coordinate_type != SIM_F32 && (is_linear || is_scaled)))
        return SIM_IMAGE_BAD_SAMPLER;
    const size_t sizes[] = {image->width, image->height, image->depth};
    const size_t pitches[] = {image->pixel_bytes, image->row_pitch, image->slice_pitch};
    int count = axes_of(image);
    Axis axes[3];
    for (int d = 0; d < count; d++)
        axes[d] =
            address(sim_convert(coordinates[d], coordinate_type, SIM_F32).f, sizes[d], sampler);
    double layer =
        is_layered(image) ? sim_convert(coordinates[count], coordinate_type, SIM_F64).d : 0;
    double sums[4] = {0};
    touched->count = 0;
    for (int corner = 0; corner < (is_linear ? 1 << count : 1); corner++) {
        size_t offset = (size_t)limited(rint(layer), image->layers) * image->slice_pitch;
        double weight = 1;
        bool is_inside = true;
        for (int d = 0; d < count; d++) {
            int side = corner >> d & 1;
            weight *= side ? axes[d].weight : 1 - axes[d].weight;
            is_inside &= axes[d].index[side] >= 0;
            offset += (size_t)axes[d].index[side] * pitches[d];
        }
        if (weight == 0)
            continue;
        if (!is_inside && mode == 0)
            return SIM_IMAGE_OUTSIDE;
        if (is_inside)
            touched->offsets[touched->count++] = offset;
        pixel_read(image, is_inside ? bytes + offset : NULL, color);
        for (int i = 0; is_linear && i < 4; i++)
            sums[i] += weight * color[i].f;
    }
    for (int i = 0; is_linear && i < 4; i++)
        color[i] = sim_real(sums[i], SIM_F32);
    return SIM_IMAGE_OK;
}

SimImageStatus sim_image_write(const SimImage *image, uint8_t *bytes, const SimValue *coordinates,
                               SimType type, const SimValue color[4], SimTexels *touched)
{
    if (type != sim_color_type(image))
        return SIM_IMAGE_WRONG_TYPE;
    size_t sizes[] = {image->width, image->height, image->depth};
    size_t pitches[] = {image->pixel_bytes, image->row_pitch, image->slice_pitch};
    int count = axes_of(image);
    if (is_layered(image)) {
        sizes[count] = image->layers;
        pitches[count++] = image->slice_pitch;
    }
    size_t offset = 0;
    for (int d = 0; d < count; d++) {
        if (coordinates[d].u >= sizes[d])
            return SIM_IMAGE_OUTSIDE;
        offset += coordinates[d].u * pitches[d];
    }
    *touched = (SimTexels){{offset}, 1};
    sim_pixel_write(image, bytes + offset, color);
    return SIM_IMAGE_OK;
}
