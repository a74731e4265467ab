/* Compiles a program's units, and links them by generating each kernel. */
#include "compiler.h"

static void forget_macros(Compiler *c)
{
    for (size_t i = 0; i < NAME_BUCKETS; i++) {
        for (Name *name = c->names[i]; name; name = name->next) {
            name->macro = NULL;
            name->is_included_once = false;
        }
    }
}

static void compile_units(Compiler *c)
{
    c->end = (Token){.column = 1, .name = name_of(c, ""), .line = NEW(c->arena, Line)};
    *c->end.line = (Line){.file = SIM_SOURCE_NAME, .number = 1, .start = ""};
    c->next = &c->end;
    types_declare(c);
    keywords_declare(c);
    for (size_t i = 0; i < c->source->unit_count && !failed(c); i++) {
        const char *definitions = options_read(c, c->source->options[i]);
        c->next = preprocess(c, definitions, c->source->units[i]);
        parse_unit(c);
        forget_macros(c);
    }
}

SimBuild sim_compile(const SimSource *source)
{
    SimProgram *program = must_alloc(1, sizeof *program);
    Compiler *c = must_alloc(1, sizeof *c);
    c->arena = &program->arena;
    c->source = source;
    text_add(&c->log, "", 0);
    compile_units(c);

    SimKernel *kernels = arena_alloc(c->arena, c->kernels.count * sizeof *kernels);
    for (uint32_t i = 0; i < c->kernels.count && !failed(c) && !source->check_only; i++)
        kernels[program->kernel_count++] = generate_kernel(c, c->kernels.items[i], i + 1);
    program->kernels = kernels;
    program->variables = c->variables.items;
    program->variable_count = c->variables.count;
    program->places = c->places.items;
    program->place_count = c->places.count;

    SimBuild build = {c->status, failed(c) ? NULL : program, c->log.bytes};
    if (failed(c))
        sim_program_free(program);
    free(c->spelling.bytes);
    free(c);
    return build;
}

void sim_program_free(SimProgram *program)
{
    if (program)
        arena_free(&program->arena);
    free(program);
}
