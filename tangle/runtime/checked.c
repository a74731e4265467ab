/* Remembers which kernels a check has covered, so that no other is timed. A check covers the
 * kernels that the runtime launched before it, and those that were made or given an argument since
 * then, which the program may have enqueued by itself. */
#include "host.h"
#include "internal.h"

enum { MAX_KERNELS = 64, NAME_BYTES = 64 };

static _Thread_local char names[MAX_KERNELS][NAME_BYTES];
static _Thread_local int name_count;
/* A bit for each name. */
static _Thread_local uint64_t launched, prepared, checked, in_sample, in_round;
static _Thread_local bool any_check_passed;

static uint64_t bit_of(const char *kernel)
{
    int i = 0;
    while (i < name_count && strncmp(names[i], kernel, NAME_BYTES - 1) != 0)
        i++;
    if (i == MAX_KERNELS)
        return 0;
    if (i == name_count)
        snprintf(names[name_count++], NAME_BYTES, "%s", kernel);
    return (uint64_t)1 << i;
}

void runtime_note_use(const char *kernel, bool is_launch)
{
    uint64_t bit = bit_of(kernel);
    prepared = is_launch ? 0 : prepared | bit;
    launched |= is_launch ? bit : 0;
    in_sample |= is_launch ? bit : 0;
    in_round |= is_launch ? bit : 0;
}

void runtime_begin_round(void)
{
    in_round = 0;
}

const char *runtime_round_kernels(void)
{
    static _Thread_local char text[4 * NAME_BYTES];
    size_t used = 0;
    *text = '\0';
    for (int i = 0; i < name_count && used < sizeof text; i++)
        if (in_round >> i & 1)
            used += (size_t)snprintf(text + used, sizeof text - used, "%s%s", used ? " + " : "",
                                     names[i]);
    return text;
}

void runtime_note_check(void)
{
    any_check_passed = true;
    checked |= launched | prepared;
}

void runtime_note_failure(void)
{
    launched &= ~in_round;
    prepared &= ~in_round;
    checked &= ~in_round;
}

uint64_t runtime_take_sample(void)
{
    uint64_t kernels = in_sample;
    in_sample = 0;
    return kernels;
}

void runtime_require_checked(const char *timing_name, uint64_t kernels)
{
    if (!any_check_passed)
        lesson_fail("%s: check the answer before reporting its time", timing_name);
    for (int i = 0; i < name_count; i++)
        if ((kernels & ~checked) >> i & 1)
            lesson_fail("%s: check the answer of %s before reporting its time", timing_name,
                        names[i]);
}
