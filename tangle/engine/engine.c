#include "engine/engine.h"

#include <errno.h>

FILE *engine_stream(int number)
{
    return number == 0 ? stdin : number == 1 ? stdout : stderr;
}

int *engine_errno(void)
{
    return &errno;
}

void engine_begin(void)
{
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}
