/* Programs. Compiling is quick, so a binary is only the sources: after MAGIC and a letter for its
 * type come its parts, each a letter and two strings. 'U' is a unit's options and text, and 'H' a
 * header's name and text. Linking puts programs' parts together. */
#include "driver.h"

#define MAGIC "clbook simulator binary 1\n"

typedef void(CL_CALLBACK *Notify)(cl_program, void *);

static void forget_build(cl_program program)
{
    sim_program_free(program->build.program);
    free(program->build.log);
    program->build = (SimBuild){0};
}

static void destroy_program(void *program)
{
    forget_build(program);
    free(((cl_program)program)->parts.bytes);
}

static cl_program new_program(cl_context context)
{
    cl_program program = handle_new(sizeof *program, KIND_PROGRAM, context, destroy_program);
    program->status = CL_BUILD_NONE;
    program->options = "";
    text_add(&program->parts, "", 0);
    return program;
}

static void add_part(Text *parts, const char *letter, const char *first, const char *second)
{
    text_add(parts, letter, 1);
    text_add(parts, first, strlen(first) + 1);
    text_add(parts, second, strlen(second) + 1);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *status)
{
    LOCKED;
    bool has_all = count && strings;
    for (cl_uint i = 0; has_all && i < count; i++)
        has_all = strings[i];
    if (!is_a(context, KIND_CONTEXT) || !has_all)
        return created(NULL, has_all ? CL_INVALID_CONTEXT : CL_INVALID_VALUE, status);
    Text source = {0};
    for (cl_uint i = 0; i < count; i++) {
        size_t most = lengths && lengths[i] ? lengths[i] : strlen(strings[i]);
        const char *end = memchr(strings[i], 0, most);
        text_add(&source, strings[i], end ? (size_t)(end - strings[i]) : most);
    }
    cl_program program = new_program(context);
    program->source = arena_copy(&program->handle.arena, source.bytes, source.length);
    free(source.bytes);
    return created(program, CL_SUCCESS, status);
}

static bool is_binary(const unsigned char *bytes, size_t size)
{
    size_t ends = 0;
    for (size_t i = sizeof MAGIC; i < size; i++)
        ends += bytes[i] == 0;
    return size > sizeof MAGIC && memcmp(bytes, MAGIC, sizeof MAGIC - 1) == 0 && !bytes[size - 1] &&
           ends % 2 == 0;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries,
                                     cl_int *binary_status, cl_int *status)
{
    LOCKED;
    cl_int error = !is_a(context, KIND_CONTEXT)                             ? CL_INVALID_CONTEXT
                   : !count || !sizes || !binaries || !*sizes || !*binaries ? CL_INVALID_VALUE
                   : !is_binary(*binaries, *sizes)                          ? CL_INVALID_BINARY
                                                   : check_devices(count, devices);
    if (binary_status)
        *binary_status = error;
    if (error)
        return created(NULL, error, status);
    cl_program program = new_program(context);
    program->binary_type = (*binaries)[sizeof MAGIC - 1] - '0';
    text_add(&program->parts, (const char *)*binaries + sizeof MAGIC, *sizes - sizeof MAGIC);
    return created(program, CL_SUCCESS, status);
}

/* Compiles the program's parts, as far as a binary of this type needs. */
static SimBuildStatus compile(cl_program program, const char *options, cl_program_binary_type type)
{
    Arena arena = {0};
    LIST(const char *) units = {0}, settings = {0};
    LIST(SimHeader) headers = {0};
    for (const char *part = program->parts.bytes;
         part < program->parts.bytes + program->parts.length;) {
        const char *first = part + (*part != 0), *second = strchr(first, 0) + 1;
        if (*part == 'H') {
            PUSH(&arena, headers, (SimHeader){first, second});
        } else {
            PUSH(&arena, settings, first);
            PUSH(&arena, units, second);
        }
        part = strchr(second, 0) + 1;
    }
    forget_build(program);
    program->build = sim_compile(&(SimSource){
        units.items, settings.items, units.count, headers.items, headers.count,
        getenv("CLBOOK_SIM_SEALED") != NULL, type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE});
    arena_free(&arena);
    program->options = arena_printf(&program->handle.arena, "%s", options ? options : "");
    program->status = program->build.program ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    program->binary_type = program->build.program ? type : CL_PROGRAM_BINARY_TYPE_NONE;
    return program->build.status;
}

static cl_int begin_build(cl_program program, cl_uint count, const cl_device_id *devices,
                          const char *options)
{
    cl_int error = !is_a(program, KIND_PROGRAM) ? CL_INVALID_PROGRAM
                   : program->kernel_count      ? CL_INVALID_OPERATION
                                                : check_devices(count, devices);
    if (!error && program->source) {
        program->parts.length = 0;
        add_part(&program->parts, "U", options ? options : "", program->source);
    }
    return error;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, Notify notify, void *data)
{
    LOCKED;
    cl_int error = begin_build(program, count, devices, options);
    if (error)
        return error;
    SimBuildStatus status = compile(program, options, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    if (notify)
        notify(program, data);
    return status == SIM_BUILT         ? CL_SUCCESS
           : status == SIM_BAD_OPTIONS ? CL_INVALID_BUILD_OPTIONS
                                       : CL_BUILD_PROGRAM_FAILURE;
}

cl_int clCompileProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                        const char *options, cl_uint header_count, const cl_program *headers,
                        const char **names, Notify notify, void *data)
{
    LOCKED;
    cl_int error = begin_build(program, count, devices, options);
    if (error || !program->source)
        return error ? error : CL_INVALID_OPERATION;
    for (cl_uint i = 0; i < header_count; i++) {
        if (!headers || !names || !is_a(headers[i], KIND_PROGRAM) || !headers[i]->source)
            return CL_INVALID_VALUE;
        add_part(&program->parts, "H", names[i], headers[i]->source);
    }
    SimBuildStatus status = compile(program, options, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    if (notify)
        notify(program, data);
    return status == SIM_BUILT         ? CL_SUCCESS
           : status == SIM_BAD_OPTIONS ? CL_INVALID_COMPILER_OPTIONS
                                       : CL_COMPILE_PROGRAM_FAILURE;
}

cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id *devices,
                         const char *options, cl_uint input_count, const cl_program *inputs,
                         Notify notify, void *data, cl_int *status)
{
    LOCKED;
    cl_int error = !is_a(context, KIND_CONTEXT) ? CL_INVALID_CONTEXT
                   : !input_count || !inputs    ? CL_INVALID_VALUE
                                                : check_devices(count, devices);
    for (cl_uint i = 0; !error && i < input_count; i++)
        error = !is_a(inputs[i], KIND_PROGRAM) ? CL_INVALID_PROGRAM
                : inputs[i]->binary_type       ? CL_SUCCESS
                                               : CL_INVALID_OPERATION;
    if (error)
        return created(NULL, error, status);
    cl_program program = new_program(context);
    for (cl_uint i = 0; i < input_count; i++)
        text_add(&program->parts, inputs[i]->parts.bytes, inputs[i]->parts.length);
    bool is_library = options && strstr(options, "-create-library");
    bool is_linked = compile(program, options,
                             is_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY
                                        : CL_PROGRAM_BINARY_TYPE_EXECUTABLE) == SIM_BUILT;
    if (notify)
        notify(program, data);
    return created(program, is_linked ? CL_SUCCESS : CL_LINK_PROGRAM_FAILURE, status);
}

static cl_int answer_kernels(cl_program program, cl_program_info what, QUESTION)
{
    const SimProgram *code = program->build.program;
    if (!code || program->binary_type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
        return CL_INVALID_PROGRAM_EXECUTABLE;
    if (what == CL_PROGRAM_NUM_KERNELS)
        return ANSWER(size_t, code->kernel_count);
    Text names = {0};
    text_add(&names, "", 0);
    for (uint32_t i = 0; i < code->kernel_count; i++)
        text_printf(&names, "%s%s", i ? ";" : "", code->kernels[i].name);
    cl_int error = ANSWER_TEXT(names.bytes);
    free(names.bytes);
    return error;
}

static cl_int answer_binary(cl_program program, QUESTION)
{
    unsigned char *binary = out && room >= sizeof binary ? *(unsigned char **)out : NULL;
    if (binary && program->binary_type) {
        memcpy(binary, MAGIC, sizeof MAGIC);
        binary[sizeof MAGIC - 1] = (unsigned char)('0' + program->binary_type);
        memcpy(binary + sizeof MAGIC, program->parts.bytes, program->parts.length);
    }
    return ANSWER(unsigned char *, binary);
}

cl_int clGetProgramInfo(cl_program program, cl_program_info what, QUESTION)
{
    LOCKED;
    if (!is_a(program, KIND_PROGRAM))
        return CL_INVALID_PROGRAM;
    switch (what) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return ANSWER(cl_uint, program->handle.references);
    case CL_PROGRAM_CONTEXT:
        return ANSWER(cl_context, program->handle.context);
    case CL_PROGRAM_NUM_DEVICES:
        return ANSWER(cl_uint, 1);
    case CL_PROGRAM_DEVICES:
        return ANSWER(cl_device_id, &the_device);
    case CL_PROGRAM_SOURCE:
        return ANSWER_TEXT(program->source ? program->source : "");
    case CL_PROGRAM_BINARY_SIZES:
        return ANSWER(size_t, program->binary_type ? sizeof MAGIC + program->parts.length : 0);
    case CL_PROGRAM_BINARIES:
        return answer_binary(program, room, out, size_out);
    case CL_PROGRAM_NUM_KERNELS:
    case CL_PROGRAM_KERNEL_NAMES:
        return answer_kernels(program, what, room, out, size_out);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info what,
                             QUESTION)
{
    LOCKED;
    if (!is_a(program, KIND_PROGRAM) || device != &the_device)
        return device == &the_device ? CL_INVALID_PROGRAM : CL_INVALID_DEVICE;
    switch (what) {
    case CL_PROGRAM_BUILD_STATUS:
        return ANSWER(cl_build_status, program->status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return ANSWER_TEXT(program->options);
    case CL_PROGRAM_BUILD_LOG:
        return ANSWER_TEXT(program->build.log ? program->build.log : "");
    case CL_PROGRAM_BINARY_TYPE:
        return ANSWER(cl_program_binary_type, program->binary_type);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clUnloadCompiler(void)
{
    return CL_SUCCESS;
}

cl_int clUnloadPlatformCompiler(cl_platform_id platform)
{
    return platform == &the_platform ? CL_SUCCESS : CL_INVALID_PLATFORM;
}
