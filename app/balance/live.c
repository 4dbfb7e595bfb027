#include "balance/live.h"

#include "balance/worker.h"
#include "model/edit.h"

enum {
  KEPT_BATCHES = 12,
  MAX_ITEMISED_SOURCES = 64, /* past this, damage by fight and source takes too much memory */
};

struct _MsLive {
  GObject parent_instance;
  MsDocument *document;
  MsMatchup *matchup;
  guint64 seed;
  bool running;
  guint refresh_source;

  MsSnapshot *snapshot; /* the last that could be built */
  MsSnapshot *previous; /* the one before the last edit that changed it */
  guint gesture;        /* of that edit */
  bool started;         /* whether the latest job is for these */

  MsLiveState state;
  MsReport *report;
  char *failure;
  GStrv caveats;

  MsWorker *worker;
  MsDocument *pinned; /* only jobs read it, like the next */
  GQueue batches;     /* the most recently used first */
};

G_DEFINE_FINAL_TYPE(MsLive, ms_live, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  MsJob job;
  GQueue *batches;
  guint64 seed;
  MsSnapshot *snapshot, *before;
  MsDocument *pinned; /* if set, gives `before` through the match-up */
  MsMatchup *matchup;
} Job;

static void set_state(MsLive *self, MsLiveState state) {
  self->state = state;
  if (state < MS_LIVE_STALE)
    g_clear_pointer(&self->report, ms_report_free);
  g_signal_emit(self, changed_signal, 0);
}

static void take_report(GObject *owner, gpointer news) {
  MsLive *self = MS_LIVE(owner);
  g_clear_pointer(&self->report, ms_report_free);
  self->report = news;
  set_state(self,
            self->report->summary->fights < MS_DEFAULT_FIGHTS ? MS_LIVE_REFINING : MS_LIVE_DONE);
}

static void take_fault(GObject *owner, gpointer news) {
  MsLive *self = MS_LIVE(owner);
  g_free(self->failure);
  self->failure = news;
  set_state(self, MS_LIVE_FAULT);
}

/* At least that many fights, of which those already run are taken from the batches kept. */
static MsBatch *fetch(Job *job, const MsSnapshot *snapshot, guint fights, GError **error) {
  GList *kept = job->batches->head;
  for (; kept != NULL; kept = kept->next) {
    const MsBatch *batch = kept->data;
    if (batch->seed == job->seed && ms_snapshot_hash(batch->snapshot) == ms_snapshot_hash(snapshot))
      break;
  }
  MsBatchPlan plan = {job->seed, fights,
                      .itemise_damage = ms_snapshot_n_sources(snapshot) <= MAX_ITEMISED_SOURCES,
                      .from = kept != NULL ? kept->data : NULL};
  MsBatch *batch = ms_batch_run(snapshot, &plan, &job->job.work, error);
  if (batch == NULL)
    return NULL;
  if (kept == NULL && job->batches->length == KEPT_BATCHES)
    kept = job->batches->tail;
  if (kept != NULL) {
    ms_batch_unref(kept->data);
    g_queue_delete_link(job->batches, kept);
  }
  g_queue_push_head(job->batches, ms_batch_ref(batch));
  return batch;
}

static void run_job(MsJob *base) {
  Job *job = (Job *)base;
  if (job->pinned != NULL && ms_matchup_exists(job->matchup, job->pinned))
    job->before = ms_snapshot_build(job->pinned, job->matchup, NULL);
  for (guint fights = 0; fights < MS_DEFAULT_FIGHTS;) {
    g_autoptr(GError) error = NULL;
    g_autoptr(MsBatch) batch =
        fetch(job, job->snapshot, ms_batch_next_size(fights, MS_DEFAULT_FIGHTS), &error);
    if (batch == NULL) {
      ms_job_post(base, take_fault, g_strdup(error->message), g_free);
      return;
    }
    fights = batch->n_fights;
    g_autoptr(MsBatch) before = job->before != NULL ? fetch(job, job->before, fights, NULL) : NULL;
    if (ms_work_is_cancelled(&base->work, NULL))
      return;
    ms_job_post(base, take_report, ms_report_new(batch, before), (GDestroyNotify)ms_report_free);
  }
}

static void clear_job(MsJob *base) {
  Job *job = (Job *)base;
  ms_snapshot_unref(job->snapshot);
  g_clear_pointer(&job->before, ms_snapshot_unref);
  g_clear_object(&job->pinned);
  ms_matchup_free(job->matchup);
}

static void start_job(MsLive *self) {
  Job *job = g_atomic_rc_box_new0(Job);
  *job = (Job){{run_job, clear_job}, &self->batches, self->seed, ms_snapshot_ref(self->snapshot)};
  job->matchup = ms_matchup_copy(self->matchup);
  if (self->pinned != NULL)
    job->pinned = g_object_ref(self->pinned);
  else if (self->previous != NULL)
    job->before = ms_snapshot_ref(self->previous);
  ms_worker_start(self->worker, &job->job);
  self->started = true;
}

static void stop_job(MsLive *self) {
  ms_worker_cancel(self->worker);
  self->started = false;
}

/* Takes the snapshot. */
static void follow(MsLive *self, MsSnapshot *snapshot) {
  guint gesture = ms_document_gesture(self->document);
  if (self->snapshot != NULL && ms_snapshot_hash(self->snapshot) != ms_snapshot_hash(snapshot)) {
    stop_job(self);
    if (gesture == 0 || gesture != self->gesture) {
      g_clear_pointer(&self->previous, ms_snapshot_unref);
      self->previous = g_steal_pointer(&self->snapshot);
    }
    self->gesture = gesture;
  }
  g_clear_pointer(&self->snapshot, ms_snapshot_unref);
  self->snapshot = snapshot;
}

static gboolean refresh(gpointer data) {
  MsLive *self = data;
  self->refresh_source = 0;
  g_clear_pointer(&self->caveats, g_strfreev);
  if (self->matchup == NULL || !ms_matchup_exists(self->matchup, self->document)) {
    stop_job(self);
    set_state(self, MS_LIVE_EMPTY);
    return G_SOURCE_REMOVE;
  }
  g_autoptr(GError) error = NULL;
  g_auto(MsSnapshotNotes) notes = {0};
  MsSnapshot *snapshot = ms_snapshot_build_noting(self->document, self->matchup, &notes, &error);
  if (snapshot == NULL) {
    stop_job(self);
    g_free(self->failure);
    self->failure = g_strdup(error->message);
    set_state(self, MS_LIVE_BLOCKED);
    return G_SOURCE_REMOVE;
  }
  self->caveats = g_strdupv(notes.caveats);
  follow(self, snapshot);
  MsLiveState state = self->started ? self->state : MS_LIVE_STALE;
  if (!self->started)
    start_job(self);
  set_state(self, state);
  return G_SOURCE_REMOVE;
}

/* It runs before the next frame is drawn, so an edit elsewhere never makes the report blink. */
static void queue_refresh(MsLive *self) {
  if (self->running && self->refresh_source == 0)
    self->refresh_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
}

static void forget_snapshots(MsLive *self) {
  g_clear_pointer(&self->snapshot, ms_snapshot_unref);
  g_clear_pointer(&self->previous, ms_snapshot_unref);
  self->gesture = 0;
}

static void restart(MsLive *self) {
  stop_job(self);
  queue_refresh(self);
}

static void on_document_changed(MsLive *self) {
  /* While paused there is no telling one edit from the next. */
  if (!self->running)
    forget_snapshots(self);
  queue_refresh(self);
}

MsLive *ms_live_new(MsDocument *document) {
  MsLive *self = g_object_new(MS_TYPE_LIVE, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

void ms_live_set_matchup(MsLive *self, const MsMatchup *matchup) {
  if (ms_matchup_equal(matchup, self->matchup))
    return;
  g_clear_pointer(&self->matchup, ms_matchup_free);
  self->matchup = matchup != NULL ? ms_matchup_copy(matchup) : NULL;
  forget_snapshots(self);
  restart(self);
}

const MsMatchup *ms_live_matchup(MsLive *self) {
  return self->matchup;
}

void ms_live_set_seed(MsLive *self, guint64 seed) {
  if (seed == self->seed)
    return;
  self->seed = seed;
  restart(self);
}

guint64 ms_live_seed(MsLive *self) {
  return self->seed;
}

void ms_live_set_running(MsLive *self, bool running) {
  if (running == self->running)
    return;
  self->running = running;
  g_clear_handle_id(&self->refresh_source, g_source_remove);
  restart(self);
}

void ms_live_set_pinned(MsLive *self, bool pinned) {
  g_clear_object(&self->pinned);
  self->pinned = pinned ? ms_document_copy(self->document) : NULL;
  restart(self);
}

bool ms_live_is_pinned(MsLive *self) {
  return self->pinned != NULL;
}

MsLiveState ms_live_state(MsLive *self) {
  return self->refresh_source != 0 || !self->running ? MS_LIVE_STALE : self->state;
}

const MsReport *ms_live_report(MsLive *self) {
  return self->report;
}

const char *ms_live_failure(MsLive *self) {
  return self->state == MS_LIVE_BLOCKED || self->state == MS_LIVE_FAULT ? self->failure : NULL;
}

const char *const *ms_live_caveats(MsLive *self) {
  return (const char *const *)self->caveats;
}

static void ms_live_finalize(GObject *object) {
  MsLive *self = MS_LIVE(object);
  g_clear_handle_id(&self->refresh_source, g_source_remove);
  ms_worker_free(self->worker);
  g_queue_clear_full(&self->batches, (GDestroyNotify)ms_batch_unref);
  forget_snapshots(self);
  g_clear_pointer(&self->matchup, ms_matchup_free);
  g_clear_pointer(&self->report, ms_report_free);
  g_free(self->failure);
  g_strfreev(self->caveats);
  g_clear_object(&self->pinned);
  g_object_unref(self->document);
  G_OBJECT_CLASS(ms_live_parent_class)->finalize(object);
}

static void ms_live_class_init(MsLiveClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_live_finalize;
  changed_signal =
      g_signal_new("changed", MS_TYPE_LIVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ms_live_init(MsLive *self) {
  self->seed = 1;
  self->worker = ms_worker_new(G_OBJECT(self), MS_URGENCY_LIVE);
}
