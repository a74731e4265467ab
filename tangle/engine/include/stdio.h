/* A lesson's module can import the engine's functions, but not its variables. */
#include_next <stdio.h>

FILE *engine_stream(int number);
#undef stdin
#undef stdout
#undef stderr
#define stdin engine_stream(0)
#define stdout engine_stream(1)
#define stderr engine_stream(2)
