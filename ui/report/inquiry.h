/* A window that runs one long computation at a time on a copy of the document. It shows progress
 * that can be cancelled, and marks the answer as out of date when the document changes.
 *
 * In a subclass's template, children have the types "control", "answer" and "action". */
#pragma once

#include "balance/matchup.h"
#include "balance/worker.h"
#include "ui/report/questions.h"

#include <adwaita.h>

/* Embed it as the first member of a struct, made by g_atomic_rc_box_new0(), that holds the rest of
 * the question and room for its answer. The window fills all but the two functions. */
typedef struct MsInquiryJob MsInquiryJob;
struct MsInquiryJob {
  MsJob job;
  void (*answer)(MsInquiryJob *job, GError **error); /* on the worker's thread */
  void (*clear)(MsInquiryJob *job);
  MsDocument *document;
  MsMatchup *matchup;
  guint64 seed;
  GError *error;
};

#define MS_TYPE_INQUIRY (ms_inquiry_get_type())
G_DECLARE_DERIVABLE_TYPE(MsInquiry, ms_inquiry, MS, INQUIRY, AdwWindow)

struct _MsInquiryClass {
  AdwWindowClass parent_class;
  /* The question that the controls now ask. */
  MsInquiryJob *(*ask)(MsInquiry *self, GError **error);
  /* Shows the answer, and may take it out of the job. */
  void (*show)(MsInquiry *self, MsInquiryJob *job);
};

/* Presents the window, and asks its question once the caller has set the controls. */
void ms_inquiry_present(MsInquiry *self, GtkWidget *owner, const MsInquirySubject *subject);

/* Drops the answer, and asks again once the controls are left alone for a moment. */
void ms_inquiry_restart(MsInquiry *self);

void ms_inquiry_set_subtitle(MsInquiry *self, const char *subtitle);
MsWorkspace *ms_inquiry_workspace(MsInquiry *self);
MsDocument *ms_inquiry_document(MsInquiry *self);
const MsMatchup *ms_inquiry_matchup(MsInquiry *self);

/* Fills a drop-down with every measure, in the order of MsMeasure. */
void ms_inquiry_list_measures(GtkDropDown *choice);
