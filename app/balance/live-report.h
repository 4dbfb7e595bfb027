/* The report on one match-up, following a document. Each edit that touches the fight cancels the
 * work under way and starts again, refining from MS_FIRST_FIGHTS to MS_DEFAULT_FIGHTS. It needs a
 * running main loop. */
#pragma once

#include "balance/matchup.h"
#include "balance/report.h"

/* Signals: "changed" (), when the state, the report, the caveats or the pin changed. */
#define MS_TYPE_LIVE_REPORT (ms_live_report_get_type())
G_DECLARE_FINAL_TYPE(MsLiveReport, ms_live_report, MS, LIVE_REPORT, GObject)

/* Starts paused, with seed 1. */
MsLiveReport *ms_live_report_new(MsDocument *document);

/* Copies the match-up, which may be NULL. */
void ms_live_report_set_matchup(MsLiveReport *self, const MsMatchup *matchup);
const MsMatchup *ms_live_report_matchup(MsLiveReport *self);

void ms_live_report_set_seed(MsLiveReport *self, guint64 seed);
guint64 ms_live_report_seed(MsLiveReport *self);

void ms_live_report_set_running(MsLiveReport *self, bool running);

/* Changes are counted from the document as it was when pinned, for any match-up; otherwise from
 * before the last edit that touched this fight, with a drag counting as one edit. That
 * outlasts a visit to other match-ups, unless the fight is edited meanwhile. */
void ms_live_report_set_pinned(MsLiveReport *self, bool pinned);
bool ms_live_report_is_pinned(MsLiveReport *self);

/* Whether the last edit that changed this fight is also the document's last. */
bool ms_live_report_follows_last_edit(MsLiveReport *self);

typedef enum {
  MS_LIVE_EMPTY,   /* no match-up */
  MS_LIVE_BLOCKED, /* the fight cannot start */
  MS_LIVE_FAULT,   /* some fight cannot go on */
  MS_LIVE_STALE,   /* the report, if there is one, is out of date */
  MS_LIVE_REFINING,
  MS_LIVE_DONE,
} MsLiveState;

MsLiveState ms_live_report_state(MsLiveReport *self);

/* Each may be NULL, and is valid until the next "changed". The caveats come just ahead of the
 * first report, and can be out of date while it is. */
const MsReport *ms_live_report_result(MsLiveReport *self);
const char *ms_live_report_failure(MsLiveReport *self);
const char *const *ms_live_report_caveats(MsLiveReport *self);
