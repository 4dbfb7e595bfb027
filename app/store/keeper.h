/* An open project, and all that keeps its edits from being lost: saving in the background, the
 * recovery store, and watching for other writers. It belongs to the main thread. Releasing a keeper
 * with unsaved edits leaves them to be recovered, unless they were abandoned. */
#pragma once

#include "store/journal.h"
#include "store/project.h"

#include <gio/gio.h>

/* Signals:
 *   "changed" ()      the name, the origin, or whether it is unsaved or saving, may have changed
 *   "reloaded" ()     another writer's change was taken in, as one undo step
 *   "diverged" ()     another writer changed the project while there are unsaved edits; settle it
 *                     with ms_keeper_take_theirs(), ms_keeper_keep_both() or by saving elsewhere
 *   "trouble" (text)  the project is gone or unreadable, or edits are not reaching the store */
#define MS_TYPE_KEEPER (ms_keeper_get_type())
G_DECLARE_FINAL_TYPE(MsKeeper, ms_keeper, MS, KEEPER, GObject)

/* An untitled project. With `unsaved`, the document counts as work to keep from the start. */
MsKeeper *ms_keeper_new(MsDocument *document, const char *name, bool unsaved);

/* An untitled copy of what a store holds. Takes the orphan, and leaves it on disk on failure. */
MsKeeper *ms_keeper_recover(MsJournal *orphan, GError **error);

/* Opens a project file or a source folder, restoring any edits that a crash left unsaved as one
 * undo step. Fails with G_IO_ERROR_BUSY if another keeper has it. */
void ms_keeper_open(const char *path, GAsyncReadyCallback callback, gpointer data);

typedef struct {
  bool restored;
  GPtrArray *copies; /* an untitled MsKeeper for each store that the project has moved on from */
} MsRecovered;

MsKeeper *ms_keeper_open_finish(GAsyncResult *result, MsRecovered *recovered, GError **error);

MsDocument *ms_keeper_document(MsKeeper *self);
const char *ms_keeper_name(MsKeeper *self);
const MsOrigin *ms_keeper_origin(MsKeeper *self); /* NULL when untitled */
bool ms_keeper_is_unsaved(MsKeeper *self);
bool ms_keeper_is_saving(MsKeeper *self);

/* Saves the document as it is now: in place, or over whatever is at `path`. One save at a time.
 * The caller holds on to the keeper, so that a worker never has the last reference. */
void ms_keeper_save(MsKeeper *self, const char *path, MsProjectForm form,
                    GAsyncReadyCallback callback, gpointer data);
bool ms_keeper_save_finish(MsKeeper *self, GAsyncResult *result, GError **error);

/* Looks for another writer's change soon, as it does by itself where the system reports changes. */
void ms_keeper_check_disk(MsKeeper *self);

/* The project as last read or saved, and as the other writer left it; NULL when there is none. */
MsDocument *ms_keeper_base(MsKeeper *self);
MsDocument *ms_keeper_theirs(MsKeeper *self);

/* Each is one undo step. The first goes back to what is on disk. The second takes `merged` as
 * unsaved edits on top of that. */
bool ms_keeper_take_theirs(MsKeeper *self, GError **error);
bool ms_keeper_keep_both(MsKeeper *self, MsDocument *merged, GError **error);

/* Waits until every edit so far is in the recovery store; false if it could not be written. */
bool ms_keeper_flush(MsKeeper *self);

/* Drops the unsaved edits and lets go of the project, as its window closes. */
void ms_keeper_abandon(MsKeeper *self);
