#include "balance/worker.h"

#include <sys/resource.h>

/* Ahead of drawing, so that news makes the next frame. */
enum { DELIVERY_PRIORITY = G_PRIORITY_HIGH_IDLE + 5 };

struct MsWorker {
  GObject *owner;
  MsUrgency urgency;
  GAsyncQueue *jobs; /* the worker itself ends the queue */
  GThread *thread;   /* NULL until the first job */
  MsJob *latest;
};

typedef struct {
  MsJob *job;
  MsDeliverFunc deliver;
  gpointer news;
  GDestroyNotify destroy;
} Letter;

static void job_unref(MsJob *job) {
  g_atomic_rc_box_release_full(job, (GDestroyNotify)job->clear);
}

/* Linux gives each thread its own niceness, and passes it on to the threads that it starts. */
static void give_way(MsUrgency urgency) {
#ifdef __linux__
  static const int niceness[] = {1, 4, 10};
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness[urgency]);
#endif
}

static gpointer run_jobs(gpointer data) {
  MsWorker *worker = data;
  give_way(worker->urgency);
  for (gpointer next; (next = g_async_queue_pop(worker->jobs)) != worker;) {
    MsJob *job = next;
    if (!ms_work_is_cancelled(&job->work, NULL))
      job->run(job);
    job_unref(job);
  }
  return NULL;
}

MsWorker *ms_worker_new(GObject *owner, MsUrgency urgency) {
  MsWorker *worker = g_new(MsWorker, 1);
  *worker = (MsWorker){owner, urgency, g_async_queue_new()};
  return worker;
}

void ms_worker_free(MsWorker *worker) {
  ms_worker_cancel(worker);
  if (worker->thread != NULL) {
    g_async_queue_push(worker->jobs, worker);
    g_thread_join(worker->thread);
  }
  g_async_queue_unref(worker->jobs);
  g_free(worker);
}

void ms_worker_start(MsWorker *worker, MsJob *job) {
  ms_worker_cancel(worker);
  job->owner = worker->owner;
  worker->latest = job;
  g_async_queue_push(worker->jobs, g_atomic_rc_box_acquire(job));
  if (worker->thread == NULL)
    worker->thread = g_thread_new("balance", run_jobs, worker);
}

void ms_worker_cancel(MsWorker *worker) {
  if (worker->latest != NULL)
    ms_work_cancel(&worker->latest->work);
  g_clear_pointer(&worker->latest, job_unref);
}

double ms_worker_fraction(const MsWorker *worker) {
  return worker->latest != NULL ? ms_work_fraction(&worker->latest->work) : 0;
}

static gboolean deliver_letter(gpointer data) {
  g_autofree Letter *letter = data;
  if (!ms_work_is_cancelled(&letter->job->work, NULL))
    letter->deliver(letter->job->owner, letter->news);
  else if (letter->destroy != NULL)
    letter->destroy(letter->news);
  job_unref(letter->job);
  return G_SOURCE_REMOVE;
}

void ms_job_post(MsJob *job, MsDeliverFunc deliver, gpointer news, GDestroyNotify destroy) {
  Letter *letter = g_new(Letter, 1);
  *letter = (Letter){g_atomic_rc_box_acquire(job), deliver, news, destroy};
  g_idle_add_full(DELIVERY_PRIORITY, deliver_letter, letter, NULL);
}
