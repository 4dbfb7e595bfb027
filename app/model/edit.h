/* The one way to change a document. Changes take effect as they are made, and ms_edit_commit()
 * turns them into one undo step. The first change that is refused spoils the edit: later calls do
 * nothing, and the commit takes everything back and reports the cause. One edit is open at a
 * time. */
#pragma once

#include "model/document.h"

typedef struct MsEdit MsEdit;

/* A cell, a row, a column or a table. Any part may be NULL or MS_NO_ROW. */
typedef struct {
  MsTable *table;
  MsColumn *column;
  MsRow row;
} MsPlace;

/* `label` names the step for people: "Paste". */
MsEdit *ms_edit_begin(MsDocument *document, const char *label);

/* For filling a bare document. Nothing is recorded, so discard the document if this edit fails. */
MsEdit *ms_edit_begin_load(MsDocument *document);

/* Both free the edit. A commit first restores any built-in row that is gone and renumbers steps
 * that point to moved steps. An edit that changed nothing leaves no undo step. */
bool ms_edit_commit(MsEdit *edit, GError **error);
void ms_edit_cancel(MsEdit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsEdit, ms_edit_cancel)

MsDocument *ms_edit_document(const MsEdit *edit);

/* Why the edit is spoilt, or NULL. */
const GError *ms_edit_error(const MsEdit *edit);
void ms_edit_refuse(MsEdit *edit, MsErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* If the edit is spoilt, puts the name of what it was working from before the reason. */
void ms_edit_blame(MsEdit *edit, const char *source);

/* Consecutive edits with the same gesture, which is not 0, share one undo step, as in a drag. */
void ms_edit_set_gesture(MsEdit *edit, guint gesture);

/* Where undo and redo should take the designer, if not to the first change. */
void ms_edit_set_place(MsEdit *edit, MsPlace place);

/* The edit brings its own step numbers, so the commit leaves them alone. */
void ms_edit_keep_step_numbers(MsEdit *edit);

/* Stores any UTF-8 text, valid for the column or not. NULL and "" are blank. */
void ms_edit_set(MsEdit *edit, MsColumn *column, MsRow row, const char *text);
void ms_edit_set_len(MsEdit *edit, MsColumn *column, MsRow row, const char *text, gsize length);

/* Inserts blank rows before `position`. Their ids count up from the one returned, which is
 * MS_NO_ROW when refused. */
MsRow ms_edit_insert_rows(MsEdit *edit, MsTable *table, guint position, guint count);
void ms_edit_delete_rows(MsEdit *edit, MsTable *table, const MsRow *rows, guint count);

/* Puts `rows`, in the order given, before the row now at `position`, or at the end. */
void ms_edit_move_rows(MsEdit *edit, MsTable *table, const MsRow *rows, guint count,
                       guint position);

/* Gives an empty table the rows that it has in a new project. */
void ms_edit_add_starting_rows(MsEdit *edit, MsTable *table);

/* The user's columns and tables. Adding returns NULL when refused. Changing a column keeps its
 * cells as typed. To have formulas and references follow a new name, see rename.h. They may take
 * the name of a new built-in one that is unused, as those of an older project do. */
MsColumn *ms_edit_add_column(MsEdit *edit, MsTable *table, const MsColumnSpec *spec);
void ms_edit_change_column(MsEdit *edit, MsColumn *column, const MsColumnSpec *spec);

/* Sets a cell, or for MS_NO_ROW the default of a user's column. */
void ms_edit_set_or_default(MsEdit *edit, MsColumn *column, MsRow row, const char *text);
void ms_edit_delete_column(MsEdit *edit, MsColumn *column);
MsTable *ms_edit_add_table(MsEdit *edit, const char *name);
void ms_edit_set_table_name(MsEdit *edit, MsTable *table, const char *name);
void ms_edit_delete_table(MsEdit *edit, MsTable *table);

/* Whether to let someone give a table or a column that name, which no built-in one may have; the
 * error says why not. `column` is NULL for a new one. */
bool ms_table_check_column_name(const MsTable *table, const MsColumn *column, const char *name,
                                GError **error);
bool ms_document_check_table_name(MsDocument *document, const char *name, GError **error);

/* NULL `content` removes the attachment. */
void ms_edit_attach(MsEdit *edit, const char *name, GBytes *content);

/* The label of the step that undo or redo would take; NULL when there is none. */
const char *ms_document_undo_label(MsDocument *document);
const char *ms_document_redo_label(MsDocument *document);

/* Each returns the place that the step changed, any part of which may no longer exist. */
MsPlace ms_document_undo(MsDocument *document);
MsPlace ms_document_redo(MsDocument *document);

/* The gesture of the last change; 0 after any other edit, undo or redo. */
guint ms_document_gesture(MsDocument *document);

/* Identifies the content within this document's history: undo brings the earlier number back. Keep
 * it when saving to tell later whether anything is unsaved. */
guint64 ms_document_state(MsDocument *document);
