/* Writes a document's changes to a recovery store on a thread of its own. */
#pragma once

#include "store/journal.h"

typedef struct MsRecorder MsRecorder;

/* Takes the journal. If that was an orphan, it keeps its content until the first record is safe. */
MsRecorder *ms_recorder_new(MsJournal *journal);

/* Ends the thread, and either erases the store or writes what is still waiting. */
void ms_recorder_finish(MsRecorder *recorder, bool erase);

/* Takes a copy and returns at once. A write that fails is tried again until it works. */
void ms_recorder_note(MsRecorder *recorder, MsDocument *document, const MsJournalLabel *label);

/* Waits until everything noted has been tried. */
void ms_recorder_wait(MsRecorder *recorder);

/* Why the latest write failed, or NULL. */
char *ms_recorder_dup_failure(MsRecorder *recorder);
