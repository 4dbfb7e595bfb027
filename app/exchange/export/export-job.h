/* An export that can be kept, repeated and run in the background. */
#pragma once

#include "exchange/export/export.h"

#include <gio/gio.h>

typedef struct {
  const MsExportFormat *format;
  const char *folder;
  MsExportOptions options;
} MsExportJob;

/* The copy owns its paths. */
MsExportJob *ms_export_job_copy(const MsExportJob *job);
void ms_export_job_free(MsExportJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsExportJob, ms_export_job_free)

/* Exports the document as it is now, on a worker thread. Jobs run in the order started, so an older
 * export never replaces a newer one. `done` may be NULL. */
void ms_export_job_start(const MsExportJob *job, MsDocument *document, GAsyncReadyCallback done,
                         gpointer data);
bool ms_export_job_finish(GAsyncResult *result, MsExportSummary *summary, GError **error);

/* Returns when every job that was started has written its files. Call it before exiting. */
void ms_export_jobs_wait(void);

/* The files, or the folder, to import so that the job's refused export may go on. Never NULL. */
GStrv ms_export_job_dup_importable(const MsExportJob *job, MsDocument *document,
                                   const GError *refusal);

/* "JSON", or "JSON (client)" with a preset other than the built-in one. */
char *ms_export_choice_dup_title(const MsExportFormat *format, const char *preset);

/* The format and the preset as one text to keep in settings: "json", or "json:client". Reading it
 * gives NULL for an unknown format, and a preset that points into the text or is NULL. */
char *ms_export_choice_dup_text(const MsExportFormat *format, const char *preset);
const MsExportFormat *ms_export_choice_read(const char *text, const char **preset);
