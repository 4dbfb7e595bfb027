#include "exchange/export/live-link.h"

#include "exchange/export/export-refusal.h"

/* Long enough to gather the edits of a held key or a drag. */
enum { DELAY_MS = 100 };

struct _MsLiveLink {
  GObject parent;
  MsDocument *document;
  MsExportJob *job;
  MsLinkState state;
  GError *error;
  GStrv replaceable;     /* by the next export */
  GFileMonitor *monitor; /* of the folder, while files are in the way */
  guint timer;
  bool running, behind; /* an export is under way; an edit has come since the last one began */
};

G_DEFINE_FINAL_TYPE(MsLiveLink, ms_live_link, G_TYPE_OBJECT)

static guint changed_signal;

static void schedule(MsLiveLink *self);

static void on_folder_changed(MsLiveLink *self, GFile *file) {
  g_autofree char *name = g_file_get_basename(file);
  g_autofree char *path = g_build_filename(self->job->folder, name, NULL);
  const char *const *in_the_way = ms_export_error_paths(self->error);
  if (in_the_way && g_strv_contains(in_the_way, path))
    schedule(self);
}

static void watch_folder(MsLiveLink *self, bool wanted) {
  if (wanted && !self->monitor) {
    g_autoptr(GFile) folder = g_file_new_for_path(self->job->folder);
    self->monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
      g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_folder_changed), self,
                              G_CONNECT_SWAPPED);
  } else if (!wanted && self->monitor) {
    g_file_monitor_cancel(self->monitor);
    g_clear_object(&self->monitor);
  }
}

static void on_exported(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree GWeakRef *weak = data;
  g_autoptr(MsLiveLink) self = g_weak_ref_get(weak);
  g_weak_ref_clear(weak);
  if (!self)
    return;
  g_clear_error(&self->error);
  self->running = false;
  self->state =
      ms_export_job_finish(result, NULL, &self->error) ? MS_LINK_CURRENT : MS_LINK_STALLED;
  watch_folder(self, ms_export_error_paths(self->error) != NULL);
  if (self->behind)
    schedule(self);
  g_signal_emit(self, changed_signal, 0);
}

static void start(MsLiveLink *self, GAsyncReadyCallback done, gpointer data) {
  g_auto(GStrv) replaceable = g_steal_pointer(&self->replaceable);
  MsExportJob job = *self->job;
  job.options.replaceable = (const char *const *)replaceable;
  job.options.is_live = true;
  ms_export_job_start(&job, self->document, done, data);
}

static gboolean on_timer(gpointer data) {
  MsLiveLink *self = data;
  GWeakRef *weak = g_new(GWeakRef, 1);
  g_weak_ref_init(weak, self);
  self->timer = 0;
  self->running = true;
  self->behind = false;
  start(self, on_exported, weak);
  return G_SOURCE_REMOVE;
}

static void schedule(MsLiveLink *self) {
  self->behind = true;
  if (self->state == MS_LINK_CURRENT)
    self->state = MS_LINK_WRITING;
  if (!self->running && !self->timer)
    self->timer = g_timeout_add(DELAY_MS, on_timer, self);
}

static void on_edited(MsLiveLink *self) {
  MsLinkState before = self->state;
  schedule(self);
  if (self->state != before)
    g_signal_emit(self, changed_signal, 0);
}

MsLiveLink *ms_live_link_new(MsDocument *document, const MsExportJob *job) {
  MsLiveLink *self = g_object_new(MS_TYPE_LIVE_LINK, NULL);
  self->document = g_object_ref(document);
  self->job = ms_export_job_copy(job);
  g_signal_connect_object(document, "changed", G_CALLBACK(on_edited), self, G_CONNECT_SWAPPED);
  schedule(self);
  return self;
}

void ms_live_link_retry(MsLiveLink *self, const char *const *replaceable) {
  g_strfreev(self->replaceable);
  self->replaceable = g_strdupv((GStrv)replaceable);
  on_edited(self);
}

MsLinkState ms_live_link_state(MsLiveLink *self) {
  return self->state;
}

const MsExportJob *ms_live_link_job(MsLiveLink *self) {
  return self->job;
}

const GError *ms_live_link_error(MsLiveLink *self) {
  return self->error;
}

static void ms_live_link_finalize(GObject *object) {
  MsLiveLink *self = MS_LIVE_LINK(object);
  if (self->behind)
    start(self, NULL, NULL);
  watch_folder(self, false);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_error(&self->error);
  ms_export_job_free(self->job);
  g_object_unref(self->document);
  G_OBJECT_CLASS(ms_live_link_parent_class)->finalize(object);
}

static void ms_live_link_class_init(MsLiveLinkClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_live_link_finalize;
  changed_signal = g_signal_new("changed", MS_TYPE_LIVE_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void ms_live_link_init(MsLiveLink *self) {}

bool ms_live_link_suits(const MsExportFormat *format) {
  return !format->allows_errors && format != &ms_export_xlsx;
}
