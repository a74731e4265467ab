/* A project's two builds, from the same list of targets. */
#include "base/fill.h"
#include "base/kit.h"
#include "project/project.h"

#include <string.h>

static bool is_library(const Target *target)
{
    return g_str_has_suffix(target->name, ".so");
}

static bool is_cpp(const Target *target)
{
    return strstr(target->sources, ".cpp");
}

/* A backslash hides a character from Make in a rule, and from the shell in a recipe. */
static void append_escaped(GString *out, const char *path, const char *special)
{
    for (; *path; path++) {
        if (strchr(special, *path))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *path);
    }
}

static void add_rule(GString *rules, const Target *target)
{
    g_string_append_printf(rules, "\n$(BIN)/%s: %s $(HEADERS)%s\n\t@mkdir -p $(@D)\n\t",
                           target->name, target->sources,
                           is_library(target) ? "" : " build/liblesson.a");
    g_string_append_printf(rules, "%s $(CPPFLAGS) %s%s-Iruntime $(LDFLAGS) -o $@ \\\n\t\t",
                           is_cpp(target) ? "$(CXX) -std=c++17 $(CXXFLAGS)"
                                          : "$(CC) -std=c11 $(CFLAGS)",
                           target->flags, *target->flags ? " " : "");
    /* A C++ compiler would read a C file as C++. */
    g_string_append(rules, is_cpp(target)
                               ? "$(filter %.cpp,$^) $(patsubst %,-xc % -xnone,$(filter %.c,$^))"
                               : "$(filter %.c,$^)");
    g_string_append_printf(
        rules, " %s%s%s%s -lm\n", is_library(target) ? "-shared -fPIC" : "build/liblesson.a",
        target->links_opencl ? " $(OPENCL)" : "", *target->libraries ? " " : "", target->libraries);
}

const char *project_makefile(const Project *project)
{
    Pool *pool = project->book->pool;
    GString *embedded = pool_string(pool), *goals = pool_string(pool), *rules = pool_string(pool);
    EACH (char, path, project->embedded)
        append_escaped(g_string_append(embedded, " \\\n\t"), path, " #");
    EACH (Target, target, project->targets) {
        g_string_append_printf(goals, " $(BIN)/%s", target->name);
        add_rule(rules, target);
    }
    return pool_take(pool, FILL_TEXT(kit_text("starter/project/Makefile"), "slug",
                                     project->chapter->slug, "embedded", embedded->str, "goals",
                                     goals->str, "targets", rules->str));
}

/* CMake keeps some names, such as "test" and "all", for itself. */
static void add_target(GString *out, const Target *target, guint index)
{
    g_autofree char *id = g_strdup_printf("%s_%u", target->name, index + 1);
    g_strcanon(id, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    g_string_append_printf(out, "\nadd_%s(%s %s%s)\n",
                           is_library(target) ? "library" : "executable", id,
                           is_library(target) ? "MODULE " : "", target->sources);
    g_string_append_printf(out, "set_target_properties(%s PROPERTIES OUTPUT_NAME %s%s)\n", id,
                           target->name, is_library(target) ? " PREFIX \"\" SUFFIX \"\"" : "");
    if (*target->flags)
        g_string_append_printf(out, "target_compile_options(%s PRIVATE [[SHELL:%s]])\n", id,
                               target->flags);
    g_string_append_printf(out, "target_link_libraries(%s PRIVATE lesson%s%s%s)\n", id,
                           target->links_opencl ? " OpenCL::OpenCL" : "",
                           *target->libraries ? " " : "", target->libraries);
}

const char *project_cmake_lists(const Project *project)
{
    Pool *pool = project->book->pool;
    GString *embedded = pool_string(pool), *targets = pool_string(pool);
    EACH (char, path, project->embedded)
        append_escaped(g_string_append(embedded, "\n  "), path, " #");
    bool has_cpp = false;
    EACH (Target, target, project->targets) {
        has_cpp |= is_cpp(target);
        add_target(targets, target, target_index);
    }
    return pool_take(pool, FILL_TEXT(kit_text("starter/project/CMakeLists.txt"), "slug",
                                     project->chapter->slug, "languages", has_cpp ? "C CXX" : "C",
                                     "embedded", embedded->str, "targets", targets->str));
}
