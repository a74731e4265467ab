/* embed OUTPUT.c FILE...: writes the files as C arrays, where host_read_file looks first. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 16, LINE_BYTES = 1024 };

static FILE *out;
static char **paths;

static void fail(const char *path)
{
    perror(path);
    exit(EXIT_FAILURE);
}

/* The file that a line of a kernel includes, or NULL. One beside the kernel comes first. */
static const char *included_by(const char *line, const char *from)
{
    char name[LINE_BYTES];
    if (strncmp(from, "kernels/", 8) != 0 || sscanf(line, " # include \"%1023[^\"]", name) != 1)
        return NULL;
    const char *found = NULL;
    size_t folder = (size_t)(strrchr(from, '/') + 1 - from);
    for (char **path = paths; *path; path++) {
        if (strlen(*path) < strlen(name))
            continue;
        size_t start = strlen(*path) - strlen(name);
        if (strcmp(*path + start, name) == 0 && (start == 0 || (*path)[start - 1] == '/') &&
            (!found || (start == folder && strncmp(*path, from, folder) == 0)))
            found = *path;
    }
    return found;
}

/* A driver would look for a kernel's #include on disk, so the file takes that line's place. */
static void write_bytes(const char *path, int depth)
{
    FILE *in = fopen(path, "rb");
    if (!in)
        fail(path);
    char line[LINE_BYTES];
    for (int c = 0; c != EOF;) {
        size_t length = 0;
        while (length < sizeof line - 1 && (c = getc(in)) != EOF &&
               (line[length++] = (char)c) != '\n')
            continue;
        line[length] = '\0';
        const char *inner = depth < MAX_DEPTH ? included_by(line, path) : NULL;
        if (inner)
            write_bytes(inner, depth + 1);
        for (size_t i = 0; !inner && i < length; i++)
            fprintf(out, "%d,", (unsigned char)line[i]);
        fputc('\n', out);
    }
    if (ferror(in))
        fail(path);
    fclose(in);
}

int main(int argc, char **argv)
{
    if (argc < 2 || !(out = fopen(argv[1], "w")))
        fail(argc < 2 ? "embed" : argv[1]);
    paths = argv + 2;
    fputs("#include \"host.h\"\n", out);
    for (int i = 0; paths[i]; i++) {
        fprintf(out, "static const unsigned char file%d[] = {\n", i);
        write_bytes(paths[i], 0);
        fputs("0};\n", out);
    }
    fputs("const HostFile host_embedded[] = {\n", out);
    for (int i = 0; paths[i]; i++) {
        fputs("{\"", out);
        for (const char *at = paths[i]; *at; at++)
            fprintf(out, "\\%03o", (unsigned char)*at);
        fprintf(out, "\", file%d, sizeof file%d - 1},\n", i, i);
    }
    fputs("{0}};\n", out);
    if (fclose(out) != 0)
        fail(argv[1]);
    return EXIT_SUCCESS;
}
