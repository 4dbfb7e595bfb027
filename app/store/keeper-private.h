#pragma once

#include "model/edit.h"
#include "store/claim.h"
#include "store/keeper.h"
#include "store/recorder.h"

/* No state of the document is on disk. */
#define MS_NEVER_SAVED G_MAXUINT64

struct _MsKeeper {
  GObject parent;
  MsDocument *document;
  char *name;
  MsRecorder *recorder; /* NULL once abandoned */
  guint recorder_check;
  bool recorder_failing;

  MsOrigin *origin;
  MsClaim *claim;
  MsDocument *base; /* what `origin` identifies */
  guint64 saved_state;
  bool saving;

  GFileMonitor *monitor;
  guint disk_check;
  guint generation;  /* grows with each save and check, to tell a check that is out of date */
  char *known_stamp; /* of the other writer's change that was last signalled */
  bool gone;
  MsDocument *theirs;
  MsOrigin *their_origin;
};

/* Both take the journal. The first awaits ms_keeper_settle(); the second is untitled. */
MsKeeper *ms_keeper_new_unsettled(MsDocument *document, MsJournal *journal);
MsKeeper *ms_keeper_recover_document(MsJournal *orphan, MsDocument *document);

/* Takes `origin`, whose content is `base`, as where the project lives, and watches it. */
void ms_keeper_settle(MsKeeper *self, MsOrigin *origin, MsDocument *base, guint64 saved_state);

/* Records the present state and emits "changed". */
void ms_keeper_note(MsKeeper *self);

/* Makes `document` hold what `target` does, as one undo step. */
bool ms_keeper_turn_into(MsDocument *document, MsDocument *target, const char *label,
                         GError **error);

bool ms_keeper_same_content(MsDocument *a, MsDocument *b);

void ms_keeper_start_watching(MsKeeper *self);
void ms_keeper_stop_watching(MsKeeper *self);
