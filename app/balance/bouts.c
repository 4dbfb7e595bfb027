#include "balance/bouts.h"

#include "model/parallel.h"

/* Up to here each thread takes whole bouts, since starting threads for each would cost too much. */
enum { MAX_UNSHARED_FIGHTS = 1024 };

typedef struct {
  MsBouts *bouts;
  MsWork *work;
  MsBatchPlan plan;
  GMutex lock;
} Run;

static bool take_bout(Run *run, MsBout *bout) {
  g_mutex_lock(&run->lock);
  bool taken = !ms_work_is_cancelled(run->work, NULL) && run->bouts->next(run->bouts, bout);
  g_mutex_unlock(&run->lock);
  return taken;
}

static gpointer run_thread(gpointer data) {
  Run *run = data;
  MsBout bout;
  while (take_bout(run, &bout)) {
    g_autoptr(MsSnapshot) snapshot = bout.snapshot;
    g_autoptr(GError) error = NULL;
    g_autoptr(MsBatch) batch = ms_batch_run(snapshot, &run->plan, run->work, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
      break;
    MsSummary *summary = batch != NULL ? ms_summary_new(batch) : NULL;
    g_mutex_lock(&run->lock);
    run->bouts->finish(run->bouts, &bout, summary, error);
    g_mutex_unlock(&run->lock);
  }
  return NULL;
}

void ms_bouts_run(MsBouts *bouts, MsWork *work) {
  bool shared = bouts->fights > MAX_UNSHARED_FIGHTS;
  Run run = {bouts, work, {bouts->seed, bouts->fights, .threads = shared ? 0 : 1}};
  g_mutex_init(&run.lock);
  ms_run_on_threads(shared ? 1 : ms_work_threads(work), run_thread, &run);
  g_mutex_clear(&run.lock);
}
