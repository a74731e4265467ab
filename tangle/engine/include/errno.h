/* As for the streams in stdio.h. */
#include_next <errno.h>

int *engine_errno(void);
#undef errno
#define errno (*engine_errno())
