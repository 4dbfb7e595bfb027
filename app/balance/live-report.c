#include "balance/live-report.h"

#include "balance/worker.h"
#include "model/edit.h"

enum {
  KEPT_BATCHES = 12,
  KEPT_HISTORIES = 64,
  MAX_ITEMISED_SOURCES = 64, /* past this, damage by fight and source takes too much memory */
};

/* One match-up's snapshot now and before the last edit, which changes are counted from. */
typedef struct {
  MsMatchup *matchup;
  MsSnapshot *snapshot; /* the last that could be built */
  MsSnapshot *previous; /* the one before the last edit that changed it */
  guint gesture;        /* of that edit */
  guint64 revision;     /* of the document after that edit */
  bool missed_edits;    /* the document has changed since `snapshot`, while this was not watched */
} History;

struct _MsLiveReport {
  GObject parent_instance;
  MsDocument *document;
  guint64 seed;
  bool running;
  guint refresh_source;

  GQueue histories; /* the most recently followed first */
  History *history; /* the present match-up's, or NULL */
  GStrv noted;      /* the caveats from building its snapshot */
  bool started;     /* whether the latest job is for these */

  MsLiveState state;
  MsReport *report;
  char *failure;
  GStrv caveats;

  MsWorker *worker;
  MsDocument *pinned; /* only jobs read it, like the next */
  GQueue batches;     /* the most recently used first */
};

G_DEFINE_FINAL_TYPE(MsLiveReport, ms_live_report, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  MsJob job;
  GQueue *batches;
  guint64 seed;
  MsSnapshot *snapshot, *before;
  MsDocument *pinned; /* if set, gives `before` through the match-up */
  MsMatchup *matchup;
  GStrv noted;
} Job;

static void set_state(MsLiveReport *self, MsLiveState state) {
  self->state = state;
  if (state < MS_LIVE_STALE)
    g_clear_pointer(&self->report, ms_report_free);
  g_signal_emit(self, changed_signal, 0);
}

static void take_report(GObject *owner, gpointer news) {
  MsLiveReport *self = MS_LIVE_REPORT(owner);
  g_clear_pointer(&self->report, ms_report_free);
  self->report = news;
  set_state(self,
            self->report->summary->fights < MS_DEFAULT_FIGHTS ? MS_LIVE_REFINING : MS_LIVE_DONE);
}

static void take_caveats(GObject *owner, gpointer news) {
  MsLiveReport *self = MS_LIVE_REPORT(owner);
  g_strfreev(self->caveats);
  self->caveats = news;
  set_state(self, self->state);
}

static void take_fault(GObject *owner, gpointer news) {
  MsLiveReport *self = MS_LIVE_REPORT(owner);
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
                      .from = kept != NULL ? kept->data : NULL, .keep_courses = true};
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
  ms_job_post(base, take_caveats,
              ms_snapshot_dup_caveats(job->snapshot, (const char *const *)job->noted),
              (GDestroyNotify)g_strfreev);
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
  g_strfreev(job->noted);
}

static void start_job(MsLiveReport *self) {
  const History *history = self->history;
  Job *job = g_atomic_rc_box_new0(Job);
  *job =
      (Job){{run_job, clear_job}, &self->batches, self->seed, ms_snapshot_ref(history->snapshot)};
  job->matchup = ms_matchup_copy(history->matchup);
  job->noted = g_strdupv(self->noted);
  if (self->pinned != NULL)
    job->pinned = g_object_ref(self->pinned);
  else if (history->previous != NULL)
    job->before = ms_snapshot_ref(history->previous);
  ms_worker_start(self->worker, &job->job);
  self->started = true;
}

static void stop_job(MsLiveReport *self) {
  ms_worker_cancel(self->worker);
  self->started = false;
}

static void history_free(gpointer data) {
  History *history = data;
  ms_matchup_free(history->matchup);
  g_clear_pointer(&history->snapshot, ms_snapshot_unref);
  g_clear_pointer(&history->previous, ms_snapshot_unref);
  g_free(history);
}

static History *find_or_add_history(GQueue *histories, const MsMatchup *matchup) {
  History *history = NULL;
  for (const GList *link = histories->head; link != NULL && history == NULL; link = link->next)
    if (ms_matchup_equal(((History *)link->data)->matchup, matchup))
      history = link->data;
  if (history == NULL) {
    history = g_new0(History, 1);
    history->matchup = ms_matchup_copy(matchup);
  }
  g_queue_remove(histories, history);
  g_queue_push_head(histories, history);
  if (histories->length > KEPT_HISTORIES)
    history_free(g_queue_pop_tail(histories));
  return history;
}

/* Takes the snapshot, and returns whether its fights are other than the last one's. */
static bool add_to_history(History *history, MsSnapshot *snapshot, MsDocument *document) {
  guint gesture = ms_document_gesture(document);
  bool differs = history->snapshot != NULL &&
                 ms_snapshot_hash(history->snapshot) != ms_snapshot_hash(snapshot);
  if (differs && (history->missed_edits || gesture == 0 || gesture != history->gesture)) {
    g_clear_pointer(&history->previous, ms_snapshot_unref);
    history->previous = history->missed_edits ? NULL : g_steal_pointer(&history->snapshot);
    history->gesture = history->missed_edits ? 0 : gesture;
  }
  if (differs || (gesture != 0 && gesture == history->gesture))
    history->revision = ms_document_revision(document);
  g_clear_pointer(&history->snapshot, ms_snapshot_unref);
  history->snapshot = snapshot;
  history->missed_edits = false;
  return differs;
}

static gboolean give_up(MsLiveReport *self, MsLiveState state) {
  stop_job(self);
  g_clear_pointer(&self->caveats, g_strfreev);
  set_state(self, state);
  return G_SOURCE_REMOVE;
}

static gboolean refresh(gpointer data) {
  MsLiveReport *self = data;
  self->refresh_source = 0;
  const MsMatchup *matchup = ms_live_report_matchup(self);
  if (matchup == NULL || !ms_matchup_exists(matchup, self->document))
    return give_up(self, MS_LIVE_EMPTY);
  g_autoptr(GError) error = NULL;
  g_auto(MsSnapshotNotes) notes = {0};
  MsSnapshot *snapshot = ms_snapshot_build_noting(self->document, matchup, &notes, &error);
  if (snapshot == NULL) {
    g_free(self->failure);
    self->failure = g_strdup(error->message);
    return give_up(self, MS_LIVE_BLOCKED);
  }
  if (add_to_history(self->history, snapshot, self->document) || !self->started ||
      !g_strv_equal((const char *const *)self->noted, (const char *const *)notes.caveats))
    stop_job(self);
  g_strfreev(self->noted);
  self->noted = g_steal_pointer(&notes.caveats);
  MsLiveState state = self->started ? self->state : MS_LIVE_STALE;
  if (!self->started)
    start_job(self);
  set_state(self, state);
  return G_SOURCE_REMOVE;
}

/* It runs before the next frame is drawn, so an edit elsewhere never makes the report blink. */
static void queue_refresh(MsLiveReport *self) {
  if (self->running && self->refresh_source == 0)
    self->refresh_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
}

static void restart(MsLiveReport *self) {
  stop_job(self);
  queue_refresh(self);
}

/* Edits made with no match-up to follow, as while mending an error or trying out a skill, count as
 * one for the match-up that was followed last. */
static void on_document_changed(MsLiveReport *self) {
  for (const GList *link = self->histories.head; link != NULL; link = link->next)
    if (link != self->histories.head || (self->history != NULL && !self->running))
      ((History *)link->data)->missed_edits = true;
  queue_refresh(self);
}

MsLiveReport *ms_live_report_new(MsDocument *document) {
  MsLiveReport *self = g_object_new(MS_TYPE_LIVE_REPORT, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

void ms_live_report_set_matchup(MsLiveReport *self, const MsMatchup *matchup) {
  if (ms_matchup_equal(matchup, ms_live_report_matchup(self)))
    return;
  self->history = matchup != NULL ? find_or_add_history(&self->histories, matchup) : NULL;
  restart(self);
}

const MsMatchup *ms_live_report_matchup(MsLiveReport *self) {
  return self->history != NULL ? self->history->matchup : NULL;
}

void ms_live_report_set_seed(MsLiveReport *self, guint64 seed) {
  if (seed == self->seed)
    return;
  self->seed = seed;
  restart(self);
}

guint64 ms_live_report_seed(MsLiveReport *self) {
  return self->seed;
}

void ms_live_report_set_running(MsLiveReport *self, bool running) {
  if (running == self->running)
    return;
  self->running = running;
  g_clear_handle_id(&self->refresh_source, g_source_remove);
  restart(self);
}

void ms_live_report_set_pinned(MsLiveReport *self, bool pinned) {
  g_clear_object(&self->pinned);
  self->pinned = pinned ? ms_document_copy(self->document) : NULL;
  restart(self);
}

bool ms_live_report_is_pinned(MsLiveReport *self) {
  return self->pinned != NULL;
}

bool ms_live_report_follows_last_edit(MsLiveReport *self) {
  return self->history != NULL && self->history->revision == ms_document_revision(self->document);
}

MsLiveState ms_live_report_state(MsLiveReport *self) {
  return self->refresh_source != 0 || !self->running ? MS_LIVE_STALE : self->state;
}

const MsReport *ms_live_report_result(MsLiveReport *self) {
  return self->report;
}

const char *ms_live_report_failure(MsLiveReport *self) {
  return self->state == MS_LIVE_BLOCKED || self->state == MS_LIVE_FAULT ? self->failure : NULL;
}

const char *const *ms_live_report_caveats(MsLiveReport *self) {
  return (const char *const *)self->caveats;
}

static void ms_live_report_finalize(GObject *object) {
  MsLiveReport *self = MS_LIVE_REPORT(object);
  g_clear_handle_id(&self->refresh_source, g_source_remove);
  ms_worker_free(self->worker);
  g_queue_clear_full(&self->batches, (GDestroyNotify)ms_batch_unref);
  g_queue_clear_full(&self->histories, history_free);
  g_strfreev(self->noted);
  g_clear_pointer(&self->report, ms_report_free);
  g_free(self->failure);
  g_strfreev(self->caveats);
  g_clear_object(&self->pinned);
  g_object_unref(self->document);
  G_OBJECT_CLASS(ms_live_report_parent_class)->finalize(object);
}

static void ms_live_report_class_init(MsLiveReportClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_live_report_finalize;
  changed_signal = g_signal_new("changed", MS_TYPE_LIVE_REPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void ms_live_report_init(MsLiveReport *self) {
  self->seed = 1;
  self->worker = ms_worker_new(G_OBJECT(self), MS_URGENCY_LIVE);
}
