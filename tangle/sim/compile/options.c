/* Build options, and the macros that every program starts with. */
#include "compiler.h"

#include <ctype.h>

const char sim_extensions[] =
    "cl_khr_fp64 cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "
    "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
    "cl_khr_local_int32_extended_atomics cl_khr_int64_base_atomics cl_khr_int64_extended_atomics "
    "cl_khr_3d_image_writes cl_khr_subgroups cl_khr_subgroup_shuffle "
    "cl_khr_subgroup_shuffle_relative";

/* NAME=VALUE, or NAME for 1. */
static const char predefined[] =
    "__CLBOOK_SIMULATOR__ __OPENCL_VERSION__=120 CL_VERSION_1_0=100 CL_VERSION_1_1=110 "
    "CL_VERSION_1_2=120 CL_VERSION_2_0=200 CL_VERSION_3_0=300 __ENDIAN_LITTLE__ __IMAGE_SUPPORT__ "
    "__opencl_c_subgroups __opencl_c_fp64 __opencl_c_int64 __opencl_c_images "
    "__STDC_VERSION__=199901L NULL=((void*)0) __kernel_exec(size,type)=kernel "
    "kernel_exec(size,type)=kernel "

    "CHAR_BIT=8 CHAR_MAX=127 CHAR_MIN=(-128) SCHAR_MAX=127 SCHAR_MIN=(-128) UCHAR_MAX=255 "
    "SHRT_MAX=32767 SHRT_MIN=(-32768) USHRT_MAX=65535 INT_MAX=2147483647 "
    "INT_MIN=(-2147483647-1) UINT_MAX=0xffffffff LONG_MAX=0x7fffffffffffffffL "
    "LONG_MIN=(-0x7fffffffffffffffL-1) ULONG_MAX=0xffffffffffffffffUL "

    "FLT_DIG=6 FLT_MANT_DIG=24 FLT_MAX_10_EXP=38 FLT_MAX_EXP=128 FLT_MIN_10_EXP=(-37) "
    "FLT_MIN_EXP=(-125) FLT_RADIX=2 FLT_MAX=0x1.fffffep127f FLT_MIN=0x1p-126f "
    "FLT_EPSILON=0x1p-23f DBL_DIG=15 DBL_MANT_DIG=53 DBL_MAX_10_EXP=308 DBL_MAX_EXP=1024 "
    "DBL_MIN_10_EXP=(-307) DBL_MIN_EXP=(-1021) DBL_RADIX=2 DBL_MAX=0x1.fffffffffffffp1023 "
    "DBL_MIN=0x1p-1022 DBL_EPSILON=0x1p-52 MAXFLOAT=FLT_MAX INFINITY=(1.0f/0.0f) "
    "HUGE_VALF=INFINITY HUGE_VAL=((double)INFINITY) NAN=as_float(0x7fffffff) "
    "FP_ILOGB0=INT_MIN FP_ILOGBNAN=INT_MAX "

    "CLK_LOCAL_MEM_FENCE=1 CLK_GLOBAL_MEM_FENCE=2 CLK_NORMALIZED_COORDS_FALSE=0 "
    "CLK_NORMALIZED_COORDS_TRUE=1 CLK_ADDRESS_NONE=0 CLK_ADDRESS_CLAMP_TO_EDGE=2 "
    "CLK_ADDRESS_CLAMP=4 CLK_ADDRESS_REPEAT=6 CLK_ADDRESS_MIRRORED_REPEAT=8 "
    "CLK_FILTER_NEAREST=16 CLK_FILTER_LINEAR=32";

/* These count up from the values that the API gives the first of each. */
static const char channel_orders[] = "R A RG RA RGB RGBA BGRA ARGB INTENSITY LUMINANCE Rx RGx RGBx";
static const char channel_types[] =
    "SNORM_INT8 SNORM_INT16 UNORM_INT8 UNORM_INT16 UNORM_SHORT_565 UNORM_SHORT_555 "
    "UNORM_INT_101010 SIGNED_INT8 SIGNED_INT16 SIGNED_INT32 UNSIGNED_INT8 UNSIGNED_INT16 "
    "UNSIGNED_INT32 HALF_FLOAT FLOAT";

/* Each also has a float, whose name ends in _F. */
static const char *const mathematical[][2] = {
    {"E", "2.71828182845904523536"},        {"LOG2E", "1.44269504088896340736"},
    {"LOG10E", "0.43429448190325182765"},   {"LN2", "0.69314718055994530942"},
    {"LN10", "2.30258509299404568402"},     {"PI", "3.14159265358979323846"},
    {"PI_2", "1.57079632679489661923"},     {"PI_4", "0.78539816339744830962"},
    {"1_PI", "0.31830988618379067154"},     {"2_PI", "0.63661977236758134308"},
    {"2_SQRTPI", "1.12837916709551257390"}, {"SQRT2", "1.41421356237309504880"},
    {"SQRT1_2", "0.70710678118654752440"}};

/* The options that allow what the simulator may also leave undone. */
static const char harmless[] =
    " -w -Werror -g -cl-opt-disable -cl-mad-enable -cl-no-signed-zeros -cl-denorms-are-zero "
    "-cl-unsafe-math-optimizations -cl-finite-math-only -cl-strict-aliasing -cl-kernel-arg-info "
    "-cl-fp32-correctly-rounded-divide-sqrt -cl-uniform-work-group-size ";

/* Whatever the later ones add is refused by name where it is used. */
static const char standards[] = " -cl-std=CL1.1 -cl-std=CL1.2 -cl-std=CL2.0 -cl-std=CL3.0 ";

/* The next word, without its double quotes, or NULL. */
static const char *next_word(Compiler *c, const char **text)
{
    while (isspace((uint8_t) * *text))
        ++*text;
    if (!**text)
        return NULL;
    c->spelling.length = 0;
    text_add(&c->spelling, "", 0);
    for (bool quoted = false; **text && (quoted || !isspace((uint8_t) * *text)); ++*text) {
        if (**text == '"')
            quoted = !quoted;
        else
            text_add(&c->spelling, *text += **text == '\\' && (*text)[1] == '"', 1);
    }
    return arena_copy(c->arena, c->spelling.bytes, c->spelling.length);
}

static void define(Text *out, const char *setting)
{
    int length = (int)strcspn(setting, "=");
    text_printf(out, "#define %.*s %s\n", length, setting,
                setting[length] ? setting + length + 1 : "1");
}

static void define_standard(Compiler *c, Text *out)
{
    const char *word = NULL;
    for (const char *at = predefined; (word = next_word(c, &at));)
        define(out, word);
    for (const char *at = sim_extensions; (word = next_word(c, &at));)
        define(out, word);
    int value = 0x10B0;
    for (const char *at = channel_orders; (word = next_word(c, &at));)
        text_printf(out, "#define CLK_%s %d\n", word, value++);
    value = 0x10D0;
    for (const char *at = channel_types; (word = next_word(c, &at));)
        text_printf(out, "#define CLK_%s %d\n", word, value++);
    for (size_t i = 0; i < COUNT(mathematical); i++)
        text_printf(out, "#define M_%s %s\n#define M_%s_F %sf\n", mathematical[i][0],
                    mathematical[i][1], mathematical[i][0], mathematical[i][1]);
    define(out, "__OPENCL_C_VERSION__=120");
}

static void reject(Compiler *c, const char *why, const char *option)
{
    c->status = SIM_BAD_OPTIONS;
    text_printf(&c->log, "error: %s '%s'\n", why, option);
}

const char *options_read(Compiler *c, const char *options)
{
    Text out = {0};
    define_standard(c, &out);
    c->include_folders.count = 0;
    c->single_constants = false;
    for (const char *word = NULL; options && !failed(c) && (word = next_word(c, &options));) {
        if (word[0] == '-' && word[1] && strchr("DUI", word[1])) {
            const char *value = word[2] ? word + 2 : next_word(c, &options);
            if (!value)
                reject(c, "expected something after the option", word);
            else if (word[1] == 'D')
                define(&out, value);
            else if (word[1] == 'U')
                text_printf(&out, "#undef %s\n", value);
            else
                PUSH(c->arena, c->include_folders, value);
        } else if (!strchr(word, ' ') && strstr(standards, arena_printf(c->arena, " %s ", word))) {
            text_printf(&out, "#define __OPENCL_C_VERSION__ %c%c0\n", word[10], word[12]);
        } else if (strcmp(word, "-cl-single-precision-constant") == 0) {
            c->single_constants = true;
        } else if (strcmp(word, "-cl-fast-relaxed-math") == 0) {
            define(&out, "__FAST_RELAXED_MATH__");
        } else if (!strstr(harmless, arena_printf(c->arena, " %s ", word))) {
            reject(c, "unknown build option", word);
        }
    }
    const char *directives = arena_copy(c->arena, out.bytes, out.length);
    free(out.bytes);
    return directives;
}
