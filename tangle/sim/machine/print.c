/* printf. Each lane gathers its pieces, so that what one call prints stays together. */
#include "machine.h"

/* Printing is slow, so it counts for more against the limit on steps. */
enum { STEPS_FOR_A_LANE = 16 };

static const char *string_at(const Machine *machine, uint64_t pointer)
{
    uint64_t number = pointer >> SIM_OBJECT_SHIFT,
             offset = pointer - sim_pointer((uint32_t)number, 0);
    const Object *object = &machine->objects[number < machine->object_count ? number : 0];
    bool is_literal = object->initial && offset < object->size &&
                      memchr(object->initial + offset, 0, object->size - (size_t)offset);
    return is_literal ? (const char *)object->initial + offset : NULL;
}

static void print_value(const Step *step, Text *out, SimValue value)
{
    const char *format = step->instruction->name;
    char letter = format[strlen(format) - 1];
    const char *string = letter == 's' ? string_at(step->machine, value.u) : "";
    if (!string)
        REPORT(step->machine, "bad-string", step->instruction->place, NO_PLACE, "%s", "");
    else if (letter == 's')
        text_printf(out, format, string);
    else if (letter == 'c')
        text_printf(out, format, (int)value.i);
    else if (step->instruction->type == SIM_F64)
        text_printf(out, format, value.d);
    else
        text_printf(out, format, (long long)value.i);
}

void step_print(const Step *step)
{
    const SimInstruction *instruction = step->instruction;
    for (uint32_t i = 0; i < instruction->b; i++)
        step_use(step, step_operand(step, i));
    EACH_LANE (lane, step->lanes) {
        Text *out = &step->machine->printed[lane];
        text_add(out, instruction->name, instruction->b ? 0 : strlen(instruction->name));
        for (uint32_t i = 0; i < instruction->b; i++) {
            text_add(out, ",", i > 0);
            print_value(step, out, step_operand(step, i)->lane[lane]);
        }
        if (instruction->variant) {
            fwrite(out->bytes, 1, out->length, step->machine->launch->output);
            out->length = 0;
        }
        step->warp->group->steps += STEPS_FOR_A_LANE;
    }
}
