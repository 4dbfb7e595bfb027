/* A recovery store on disk: a folder in the user's data folder, locked by whoever uses it, with one
 * append-only file. The first record holds a whole document, and each later one a delta, so the
 * store needs no other file. A record counts only if its checksum is right, which makes a torn
 * write the same as none. A journal belongs to one thread at a time. */
#pragma once

#include "model/document.h"

/* What a store knows of its project, as of the latest record. */
typedef struct {
  char *name;
  char *path, *stamp; /* of the saved project that the edits apply to; NULL when untitled */
  bool unsaved;
} MsJournalLabel;

MsJournalLabel ms_journal_label_copy(const MsJournalLabel *label);
void ms_journal_label_clear(MsJournalLabel *label);

typedef struct MsJournal MsJournal;

/* Touches the disk only when it is first written. */
MsJournal *ms_journal_new(void);

/* Releases the store, and leaves it on disk unless it was erased. */
void ms_journal_free(MsJournal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsJournal, ms_journal_free)
void ms_journal_erase(MsJournal *journal);

/* Records `copy`, which must never change. After a failure the store holds what it did before. */
bool ms_journal_write(MsJournal *journal, MsDocument *copy, const MsJournalLabel *label,
                      GError **error);

/* Makes the records outlast a power cut too, and starts the file afresh if it has grown long. */
void ms_journal_settle(MsJournal *journal);

/* Takes each MsJournal with unsaved edits that no running program holds, newest first: those of
 * the project at `path` or, for NULL, those that are untitled or whose project is gone. */
GPtrArray *ms_journal_take_orphans(const char *path);

const MsJournalLabel *ms_journal_label(const MsJournal *journal);
GDateTime *ms_journal_dup_time(const MsJournal *orphan); /* of its last edit */
MsDocument *ms_journal_read(const MsJournal *orphan, GError **error);

/* The folder of all the stores. */
char *ms_journal_dup_home(void);
