/* Keeps an export folder up to date as a document is edited, so that a running game can reload it.
 * Exports run on a worker thread, one at a time, shortly after the last edit. */
#pragma once

#include "exchange/export/export-job.h"

typedef enum {
  MS_LINK_WRITING,
  MS_LINK_CURRENT,
  MS_LINK_STALLED, /* the folder keeps the last good export; the next edit tries again, as does a
                      change to a file that was in the way */
} MsLinkState;

/* Emits "changed" when its state does. Releasing it first writes any edit that is still waiting. */
#define MS_TYPE_LIVE_LINK (ms_live_link_get_type())
G_DECLARE_FINAL_TYPE(MsLiveLink, ms_live_link, MS, LIVE_LINK, GObject)

/* Whether a game reads the format, rather than a person or this program. */
bool ms_live_link_suits(const MsExportFormat *format);

/* Starts with an export of the document as it is. */
MsLiveLink *ms_live_link_new(MsDocument *document, const MsExportJob *job);

MsLinkState ms_live_link_state(MsLiveLink *self);

/* Tries again without waiting for an edit. That one export may replace the files in `replaceable`,
 * which may be NULL. */
void ms_live_link_retry(MsLiveLink *self, const char *const *replaceable);

const MsExportJob *ms_live_link_job(MsLiveLink *self);

/* Why the link is stalled; else NULL. */
const GError *ms_live_link_error(MsLiveLink *self);
