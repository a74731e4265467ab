/* These are POSIX threads and locks, since ThreadSanitizer cannot see GLib's. */
#include "base/parallel.h"

#include <pthread.h>
#include <stdbool.h>

/* macOS gives a thread only half a MiB, and nested fragments and Markdown recurse. */
enum { MAX_THREADS = 8, STACK_BYTES = 8 << 20 };

typedef struct {
    ParallelJob *job;
    void *data;
    guint count;
    guint started;
    guint settled; /* every job before this one has ended */
    bool *ended;
} Batch;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t job_ended = PTHREAD_COND_INITIALIZER;
static _Thread_local const Batch *own_batch;
static _Thread_local guint own_index;

static void *work(void *data)
{
    Batch *batch = data;
    own_batch = batch;
    pthread_mutex_lock(&lock);
    while (batch->started < batch->count) {
        own_index = batch->started++;
        pthread_mutex_unlock(&lock);
        batch->job(own_index, batch->data);
        pthread_mutex_lock(&lock);
        batch->ended[own_index] = true;
        while (batch->settled < batch->count && batch->ended[batch->settled])
            batch->settled++;
        pthread_cond_broadcast(&job_ended);
    }
    pthread_mutex_unlock(&lock);
    own_batch = NULL;
    return NULL;
}

void parallel_for(guint count, ParallelJob *job, void *data)
{
    g_autofree bool *ended = g_new0(bool, count);
    Batch batch = {.job = job, .data = data, .count = count, .ended = ended};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    /* The caller works too, and does it all if the system gives no thread. */
    pthread_t helpers[MAX_THREADS];
    guint threads = MIN(g_get_num_processors(), MAX_THREADS), helping = 0;
    while (helping + 1 < MIN(threads, count) &&
           pthread_create(&helpers[helping], &attributes, work, &batch) == 0)
        helping++;
    work(&batch);
    while (helping > 0)
        pthread_join(helpers[--helping], NULL);
    pthread_attr_destroy(&attributes);
}

void parallel_await_turn(void)
{
    pthread_mutex_lock(&lock);
    while (own_batch && own_batch->settled < own_index)
        pthread_cond_wait(&job_ended, &lock);
    pthread_mutex_unlock(&lock);
}
