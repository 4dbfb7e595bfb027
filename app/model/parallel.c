#include "model/parallel.h"

typedef struct {
  MsPieceFunc work;
  gpointer data;
  gint count, next;
} Job;

static gpointer take_pieces(gpointer data) {
  Job *job = data;
  for (gint piece = 0; (piece = g_atomic_int_add(&job->next, 1)) < job->count;)
    job->work((guint)piece, job->data);
  return NULL;
}

/* The caller works too. A GThreadPool takes longer to get a second processor going than these jobs
 * last. */
void ms_parallel_for(guint count, MsPieceFunc work, gpointer data) {
  Job job = {work, data, (gint)count, 0};
  g_autoptr(GPtrArray) threads = g_ptr_array_new();
  for (guint i = 1; i < count && i < g_get_num_processors(); i++)
    g_ptr_array_add(threads, g_thread_new("piece", take_pieces, &job));
  take_pieces(&job);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join(threads->pdata[i]);
}
