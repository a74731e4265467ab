/* Reads the lines that programs blame:
 *
 *     FILE:LINE:COLUMN: error: TEXT          compilers, also with "warning"
 *     error: FILE:LINE:COLUMN: TEXT          PoCL
 *     HEADING, and then "\tAt line LINE (column C) of FILE:"       Oclgrind
 *     FILE:LINE: CALL failed: ERROR          the runtime
 *
 * A call that failed is blamed only if nothing else is, since it usually follows from the rest. */
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 1024 };

static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static const char *kept(Judgement *judgement, const char *text, size_t length)
{
    return arena_copy(&judgement->arena, text, length);
}

/* Returns what follows the place and its ": ", or NULL if the text does not start with one. */
static const char *read_spot(Judgement *judgement, const char *text, Spot *spot)
{
    size_t length = strcspn(text, ": \t");
    if (length == 0 || text[length] != ':' || text[length + 1] < '1' || text[length + 1] > '9')
        return NULL;
    const char *rest = strstr(text + length, ": ");
    if (rest)
        *spot = (Spot){kept(judgement, text, length),
                       (int)(strtoul(text + length + 1, NULL, 10) % INT32_MAX)};
    return rest ? rest + 2 : NULL;
}

static Finding read_line(Judgement *judgement, const char *line)
{
    static const char *const kinds[][2] = {
        {"error: ", "error"}, {"fatal error: ", "error"}, {"warning: ", "warning"}};
    Finding finding = {0};
    for (size_t i = 0; i < COUNT(kinds) && !finding.text; i++) {
        const char *rest = after(line, kinds[i][0]);
        finding.kind = kinds[i][1];
        if (rest)
            finding.text = read_spot(judgement, rest, &finding.spot);
        else if (strstr(line, kinds[i][0]) && (rest = read_spot(judgement, line, &finding.spot)))
            finding.text = after(rest, kinds[i][0]);
    }
    if (!finding.text && strstr(line, " failed: ")) {
        finding.kind = "call";
        finding.text = read_spot(judgement, line, &finding.spot);
    }
    if (finding.text)
        finding.text = kept(judgement, finding.text, strlen(finding.text));
    return finding;
}

static void read_oclgrind(Judgement *judgement, const char *line, const char *heading)
{
    const char *number = after(line, "\tAt line "), *file = strstr(line, ") of "),
               *address = strstr(heading, " address 0x");
    if (!number || !file)
        return;
    file += strlen(") of ");
    Spot spot = {kept(judgement, file, strcspn(file, ":")),
                 (int)(strtoul(number, NULL, 10) % INT32_MAX)};
    judge_add(judgement,
              (Finding){"oclgrind", spot,
                        .text = kept(judgement, heading,
                                     address ? (size_t)(address - heading) : strlen(heading))});
}

bool judge_read_diagnostics(Judgement *judgement, const char *output)
{
    char heading[MAX_LINE] = "";
    Finding call = {0};
    bool any_error = false;
    for (size_t length = 0; *output; output += length + (output[length] == '\n')) {
        char line[MAX_LINE] = "";
        length = strcspn(output, "\n");
        size_t used = length < MAX_LINE ? length : MAX_LINE - 1;
        while (used < length && used > 0 && (output[used] & 0xc0) == 0x80)
            used--;
        memcpy(line, output, used);
        read_oclgrind(judgement, line, heading);
        if (*line > ' ')
            memcpy(heading, line, sizeof line);
        Finding finding = read_line(judgement, line);
        if (finding.text && strcmp(finding.kind, "call") == 0) {
            call = finding;
        } else if (finding.text) {
            any_error |= strcmp(finding.kind, "error") == 0;
            judgement->is_unsupported |=
                after(finding.text, "the simulator does not support") != NULL;
            judge_add(judgement, finding);
        }
    }
    bool has_cause = false;
    for (uint32_t i = 0; i < judgement->findings.count; i++)
        has_cause |= strcmp(judgement->findings.items[i].kind, "warning") != 0;
    if (call.text && !has_cause)
        judge_add(judgement, call);
    return any_error;
}
