#include "exchange/export/export-job.h"

#include "exchange/export/export-refusal.h"
#include "exchange/rpg-maker/game-files.h"
#include "model/presets.h"
#include "store/source.h"

#include <glib/gi18n.h>

typedef struct {
  MsExportJob *job;
  MsDocument *copy;
  MsExportSummary summary;
} Run;

/* One thread, made when first needed. Only the main thread touches the pointer. */
static GThreadPool *queue;

MsExportJob *ms_export_job_copy(const MsExportJob *job) {
  MsExportJob *copy = g_memdup2(job, sizeof *job);
  copy->folder = g_strdup(job->folder);
  copy->options.project_path = g_strdup(job->options.project_path);
  copy->options.preset = g_strdup(job->options.preset);
  copy->options.workbook = g_strdup(job->options.workbook);
  copy->options.replaceable = (const char *const *)g_strdupv((GStrv)job->options.replaceable);
  return copy;
}

void ms_export_job_free(MsExportJob *job) {
  g_free((char *)job->folder);
  g_free((char *)job->options.project_path);
  g_free((char *)job->options.preset);
  g_free((char *)job->options.workbook);
  g_strfreev((GStrv)job->options.replaceable);
  g_free(job);
}

static void run_free(gpointer data) {
  Run *run = data;
  ms_export_job_free(run->job);
  g_free(run);
}

static void work(gpointer data, gpointer unused) {
  g_autoptr(GTask) task = data;
  Run *run = g_task_get_task_data(task);
  GError *error = NULL;
  ms_export(run->copy, run->job->format, run->job->folder, &run->job->options, &run->summary,
            &error);
  g_clear_object(&run->copy);
  if (error)
    g_task_return_error(task, error);
  else
    g_task_return_boolean(task, TRUE);
}

static guint32 untitled_id(MsDocument *document) {
  if (!g_object_get_data(G_OBJECT(document), "untitled-id"))
    g_object_set_data(G_OBJECT(document), "untitled-id", GUINT_TO_POINTER(g_random_int() | 1));
  return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(document), "untitled-id"));
}

void ms_export_job_start(const MsExportJob *job, MsDocument *document, GAsyncReadyCallback done,
                         gpointer data) {
  GTask *task = g_task_new(NULL, NULL, done, data);
  Run run = {ms_export_job_copy(job), ms_document_copy(document)};
  run.job->options.untitled_id = untitled_id(document);
  g_task_set_task_data(task, g_memdup2(&run, sizeof run), run_free);
  if (!queue)
    queue = g_thread_pool_new(work, NULL, 1, FALSE, NULL);
  g_thread_pool_push(queue, task, NULL);
}

bool ms_export_job_finish(GAsyncResult *result, MsExportSummary *summary, GError **error) {
  if (summary)
    *summary = ((const Run *)g_task_get_task_data(G_TASK(result)))->summary;
  return g_task_propagate_boolean(G_TASK(result), error);
}

void ms_export_jobs_wait(void) {
  if (queue)
    g_thread_pool_free(g_steal_pointer(&queue), FALSE, TRUE);
}

/* A source folder's declarations can only be imported along with its tables, and an RPG
 * Maker game only whole. */
GStrv ms_export_job_dup_importable(const MsExportJob *job, MsDocument *document,
                                   const GError *refusal) {
  const char *const *paths = ms_export_error_importable(refusal);
  g_auto(MsRpgFiles) game = {0};
  if (paths[0] && job->format == &ms_export_original && ms_rpg_is_project(job->folder) &&
      ms_rpg_files_recall(&game, document))
    return g_strdupv((char *[]){(char *)job->folder, NULL});
  g_autoptr(GStrvBuilder) sheets = g_strv_builder_new();
  for (const char *const *path = paths; *path; path++) {
    g_autofree char *name = g_path_get_basename(*path);
    if (ms_export_is_sheet(job->format, name))
      g_strv_builder_add(sheets, *path);
    else if (job->format == &ms_export_source && g_str_equal(name, MS_SOURCE_COLUMNS))
      return g_strdupv((char *[]){(char *)job->folder, NULL});
  }
  return g_strv_builder_end(sheets);
}

char *ms_export_choice_dup_title(const MsExportFormat *format, const char *preset) {
  if (!preset || g_str_equal(preset, MS_PRESET_USED))
    return g_strdup(_(format->title));
  return g_strdup_printf("%s (%s)", _(format->title), preset);
}

char *ms_export_choice_dup_text(const MsExportFormat *format, const char *preset) {
  return g_strjoin(":", format->name, preset, NULL);
}

const MsExportFormat *ms_export_choice_read(const char *text, const char **preset) {
  g_autofree char *name = g_strndup(text, strcspn(text, ":"));
  *preset = text[strlen(name)] ? text + strlen(name) + 1 : NULL;
  return ms_export_find_format(name, NULL);
}
