/* The image instructions. Watchers see a read as an access to the first pixel that it touches. */
#include "machine.h"

static const Object *image_in(const Step *step, const Register *handles, uint32_t lane)
{
    uint64_t number = handles->lane[lane].u >> SIM_OBJECT_SHIFT;
    const Machine *machine = step->machine;
    return number < machine->object_count && machine->objects[number].image
               ? &machine->objects[number]
               : NULL;
}

static void query(const Step *step)
{
    Register *d = step_register(step, step->instruction->d);
    EACH_LANE (lane, step->lanes) {
        const Object *object = image_in(step, step_register(step, step->instruction->a), lane);
        const SimImage *image = object ? object->image : &(SimImage){0};
        const size_t answers[] = {image->width,  image->height,    image->depth,
                                  image->layers, image->data_type, image->order};
        d->lane[lane].u = answers[step->instruction->variant];
    }
    step_mark(step, d, 0, (Origin){0});
}

/* Returns whether a pixel that it read is unset. */
static bool use_pixels(const Step *step, Access *access, uint32_t lane, const Object *object)
{
    static const char *const faults[] = {[SIM_IMAGE_OUTSIDE] = "outside-image",
                                         [SIM_IMAGE_WRONG_TYPE] = "image-type",
                                         [SIM_IMAGE_BAD_SAMPLER] = "bad-sampler"};
    const SimInstruction *instruction = step->instruction;
    bool reads = access->kind == ACCESS_READ;
    SimValue in[8] = {0}, color[4] = {0};
    for (uint32_t i = 0; i < instruction->b; i++)
        in[i] = step_operand(step, i)->lane[lane];
    SimTexels touched = {0};
    uint8_t *bytes = object->memory->bytes + object->start;
    SimImageStatus status =
        reads ? sim_image_read(object->image, bytes, (uint32_t)in[1].u, in + 2, instruction->from,
                               instruction->type, color, &touched)
              : sim_image_write(object->image, bytes, in + 5, instruction->type, in + 1, &touched);
    if (status != SIM_IMAGE_OK)
        REPORT(step->machine, faults[status], instruction->place, NO_PLACE, "\tname=%s\titem=%s",
               object->name,
               item_name(step->machine, step->warp->group->number, step->warp->first + lane));
    for (uint32_t i = 0; reads && i < 4; i++)
        step_register(step, instruction->d + i)->lane[lane] = color[i];
    access->size = object->image->pixel_bytes;
    if (touched.count > 0)
        access_add(step->machine, access, lane, sim_moved(in[0].u, (int64_t)touched.offsets[0], 1),
                   1);
    bool is_unset = false;
    for (int i = 0; i < touched.count; i++) {
        uint8_t *unset = object->memory->unset + object->start + touched.offsets[i];
        is_unset |= *unset;
        if (!reads)
            memset(unset, 0, access->size);
    }
    return is_unset;
}

void step_image(const Step *step)
{
    const SimInstruction *instruction = step->instruction;
    if (instruction->opcode == SIM_IMAGE_QUERY) {
        query(step);
        return;
    }
    bool reads = instruction->opcode == SIM_IMAGE_READ;
    for (uint32_t i = 0; i < instruction->b; i++)
        step_use(step, step_operand(step, i));
    Access access;
    access_begin(&access, step->warp, instruction->place, reads ? ACCESS_READ : ACCESS_WRITE, 0);
    Lanes unset = 0;
    const Object *object =
        image_in(step, step_operand(step, 0), (uint32_t)__builtin_ctz(step->lanes));
    EACH_LANE (lane, step->lanes) {
        const Object *own = image_in(step, step_operand(step, 0), lane);
        unset |= (Lanes)(own && use_pixels(step, &access, lane, own)) << lane;
    }
    for (uint32_t i = 0; reads && object && i < 4; i++)
        step_mark(step, step_register(step, instruction->d + i), unset,
                  step_origin(step, (uint32_t)(object - step->machine->objects)));
    access.changed = access.lanes;
    access_end(step->machine, &access);
}
