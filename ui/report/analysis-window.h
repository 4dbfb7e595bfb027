/* A window that runs one long computation at a time on a copy of the document. It shows progress
 * that can be cancelled, and marks the answer as out of date when the document changes. It asks
 * again when another opponent is chosen.
 *
 * In a subclass's template, children have the types "control", "answer" and "action". */
#pragma once

#include "balance/matchup.h"
#include "balance/worker.h"
#include "ui/report/analyses.h"

#include <adwaita.h>

/* Embed it as the first member of a struct, made by g_atomic_rc_box_new0(), that holds the rest of
 * the question and room for its answer. The window fills all but the two functions. */
typedef struct MsAnalysisJob MsAnalysisJob;
struct MsAnalysisJob {
  MsJob job;
  void (*answer)(MsAnalysisJob *job, GError **error); /* on the worker's thread */
  void (*clear)(MsAnalysisJob *job);
  MsDocument *document;
  MsMatchup *matchup;
  guint64 seed;
  GError *error;
};

#define MS_TYPE_ANALYSIS_WINDOW (ms_analysis_window_get_type())
G_DECLARE_DERIVABLE_TYPE(MsAnalysisWindow, ms_analysis_window, MS, ANALYSIS_WINDOW, AdwWindow)

struct _MsAnalysisWindowClass {
  AdwWindowClass parent_class;
  /* The question that the controls now ask. */
  MsAnalysisJob *(*ask)(MsAnalysisWindow *self, GError **error);
  /* Shows the answer, and may take it out of the job. */
  void (*show)(MsAnalysisWindow *self, MsAnalysisJob *job);
};

/* Presents the window, and asks its question once the caller has set the controls. */
void ms_analysis_window_present(MsAnalysisWindow *self, GtkWidget *owner,
                                const MsAnalysisSubject *subject);

/* Drops the answer, and asks again once the controls are left alone for a moment. */
void ms_analysis_window_restart(MsAnalysisWindow *self);

/* Commits any text still being typed, and says whether the answer is up to date after that. */
bool ms_analysis_window_can_apply(MsAnalysisWindow *self);

void ms_analysis_window_set_subtitle(MsAnalysisWindow *self, const char *subtitle);
MsWorkspace *ms_analysis_window_workspace(MsAnalysisWindow *self);
MsDocument *ms_analysis_window_document(MsAnalysisWindow *self);
const MsMatchup *ms_analysis_window_matchup(MsAnalysisWindow *self);

/* Fills a drop-down with every measure, in the order of MsMeasure, and keeps its choice. */
void ms_analysis_window_list_measures(GtkDropDown *choice, MsTiming timing, bool is_run);
