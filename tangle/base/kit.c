#include "base/kit.h"
#include "base/files.h"
#include "base/mistakes.h"

#include <gio/gio.h>
#include <stdlib.h>

GBytes *kit_bytes(const char *name)
{
    g_autofree char *path = g_strconcat("/clbook/", name, NULL);
    GBytes *bytes = g_resources_lookup_data(path, 0, NULL);
    if (!bytes)
        die("%s is missing from this build of clbook", name);
    return bytes;
}

void kit_copy_file(const char *name, const char *destination)
{
    g_autoptr(GBytes) bytes = kit_bytes(name);
    files_write(destination, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

const char *kit_text(const char *name)
{
    g_autoptr(GBytes) bytes = kit_bytes(name);
    /* An uncompressed resource lies in the program's own data, with a NUL after it. */
    return g_bytes_get_data(bytes, NULL);
}

char *kit_join(const char *folder)
{
    g_autofree char *path = g_strconcat("/clbook/", folder, NULL);
    g_auto(GStrv) children = g_resources_enumerate_children(path, 0, NULL);
    qsort(children, g_strv_length(children), sizeof *children, files_compare_names);
    GString *text = g_string_new(NULL);
    for (char **child = children; *child; child++) {
        g_autofree char *name = g_build_filename(folder, *child, NULL);
        g_string_append(text, kit_text(name));
    }
    return g_string_free(text, FALSE);
}

void kit_copy(const char *folder, const char *destination)
{
    g_autofree char *path = g_strconcat("/clbook/", folder, NULL);
    g_auto(GStrv) children = g_resources_enumerate_children(path, 0, NULL);
    for (char **child = children; child && *child; child++) {
        g_autofree char *from = g_build_filename(folder, *child, NULL);
        g_autofree char *to = g_build_filename(destination, *child, NULL);
        if (g_str_has_suffix(*child, "/"))
            kit_copy(from, to);
        else
            kit_copy_file(from, to);
    }
}
